import { createRequire } from 'node:module';
import type { Command } from 'commander';
import { withExamples } from './flags';

export function addLsp(program: Command): void {
  const command = program
    .command('lsp')
    .description('start the language server, for any editor')
    .requiredOption('--stdio', 'speak over standard input and output')
    .option('--clientProcessId <pid>', 'exit when this process does')
    // The server is a bundle of its own beside this one. It reads the flags itself, and listens once it is loaded.
    .action(() => void createRequire(__filename)('./server.js'));
  withExamples(command, 'chatmd lsp --stdio');
}
