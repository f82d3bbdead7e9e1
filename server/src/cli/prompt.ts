import type { Command } from 'commander';
import { chunkingInstructions } from '../engine/service';
import { addOptionFlags, withExamples, type Flags } from './flags';
import { Reader } from './reader';
import { note, print, printableLines } from './terminal';

export function addPrompt(program: Command): void {
  const command = program
    .command('prompt')
    .description('print a section for a system prompt that teaches a model the markers, and what the target can show')
    .action(prompt);
  withExamples(
    addOptionFlags(command, [
      'config',
      'target',
      'keep',
      'marker',
      'mode',
      'minChunkSize',
      'maxSize',
      'unit',
      'maxMessages',
      'reserve',
      'ascii',
      'locale',
    ]),
    'chatmd prompt >> system.prompt.md',
    'chatmd prompt --target discord --max-messages 3',
    'chatmd prompt --marker "<next>" --locale zh-CN',
  );
}

async function prompt(flags: Flags): Promise<void> {
  const settings = new Reader(flags).settingsFor('.', {});
  if (!settings) return;
  const instructions = chunkingInstructions(settings, settings.isTargetChosen);
  if (instructions) await print(`${printableLines(instructions)}\n`);
  else note('Nothing to print: chunking is off in the configuration. Add --target to describe a chat platform.');
}
