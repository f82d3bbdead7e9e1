import { Command, CommanderError } from 'commander';
import { version } from '../../../package.json';
import { reasonOf } from '../inputs/input-error';
import { addCheck } from './check';
import { explain } from './explain';
import { addFix } from './fix';
import { withExamples } from './flags';
import { addLsp } from './lsp';
import { addPreview } from './preview';
import { addPrompt } from './prompt';
import { addSplit } from './split';
import { addStats } from './stats';
import { EXIT_FAILURE, exitWith, fail, printableLines, withoutCommands } from './terminal';

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // A reader such as `head` has seen enough.
  if (error.code !== 'EPIPE') fail(`cannot write the output: ${reasonOf(error)}`);
  process.exit();
});
process.stderr.on('error', () => undefined);

const program = new Command('chatmd')
  .description('See and fix what goes wrong when a chat bot sends Markdown.')
  .version(version)
  .configureOutput({
    outputError: (message, write) => write(withoutCommands(printableLines(message.replace(/^error/, 'chatmd')))),
  })
  .exitOverride();
for (const add of [addCheck, addFix, addSplit, addStats, addPreview, addPrompt, addLsp]) add(program);
withExamples(
  program,
  'chatmd check docs',
  'chatmd fix reply.chat.md',
  'chatmd split reply.chat.md',
  'chatmd stats old.jsonl new.jsonl',
  'chatmd preview bot.jsonl -o review.html',
).addHelpText(
  'after',
  '\nExit codes: 0 all is well; 1 a problem was found, or a reply got worse; 2 wrong use or unreadable input.',
);

program.parseAsync().catch((error: unknown) => {
  if (!(error instanceof CommanderError)) fail(explain(error));
  else if (error.exitCode !== 0) exitWith(EXIT_FAILURE);
});
