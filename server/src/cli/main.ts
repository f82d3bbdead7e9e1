import { Command, CommanderError } from 'commander';
import { version } from '../../../package.json';
import { reasonOf } from '../inputs/input-error';
import { addCheck } from './check';
import { explain } from './explain';
import { addFix } from './fix';
import { withExamples } from './flags';
import { addListen } from './listen';
import { addLsp } from './lsp';
import { addPreview } from './preview';
import { addPrompt } from './prompt';
import { addSend } from './send';
import { addServe } from './serve';
import { addSplit } from './split';
import { addStats } from './stats';
import { EXIT_FAILURE, exitWith, fail, printableLines, withoutCommands } from './terminal';

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // A reader such as `head` has seen enough.
  if (error.code !== 'EPIPE') fail(`cannot write the output: ${reasonOf(error)}`);
  process.exit();
});
process.stderr.on('error', () => undefined);

/** Commander quotes what it cannot parse, which may hold a secret or a webhook's address. */
const withoutSecrets = (message: string): string =>
  message.replace(/(?<=unknown option ')(--[^=']*=|-[^-])[^]+(?=')/, '$1***').replace(/(?<=:\/\/)[^]*(?=')/, '***');

const program = new Command('chatmd')
  .description('See and fix what goes wrong when a chat bot sends Markdown.')
  .version(version)
  .configureOutput({
    outputError: (message, write) =>
      write(withoutCommands(printableLines(withoutSecrets(message).replace(/^error/, 'chatmd')))),
  })
  .exitOverride();
const COMMANDS = [addCheck, addFix, addSplit, addStats, addPreview, addPrompt, addSend, addListen, addServe, addLsp];
for (const add of COMMANDS) add(program);
withExamples(
  program,
  'chatmd check docs',
  'chatmd fix reply.chat.md',
  'chatmd split reply.chat.md',
  'chatmd stats old.jsonl new.jsonl',
  'chatmd preview bot.jsonl -o review.html',
  'chatmd listen --out bot.jsonl',
  'chatmd send reply.chat.md --to "$WEBHOOK"',
).addHelpText(
  'after',
  '\nExit codes:\n  0  success\n  1  a problem was found, a reply got worse, or a message was not sent\n  2  wrong usage or unreadable input',
);

program.parseAsync().catch((error: unknown) => {
  if (!(error instanceof CommanderError)) fail(explain(error));
  else if (error.exitCode !== 0) exitWith(EXIT_FAILURE);
});
