import { Option, type Command } from 'commander';
import { Analysis, figure, speaker, toDelivery, unitName, type Plan, type PlannedMessage } from '../engine/service';
import { InputError } from '../inputs/input-error';
import { whyBroken } from '../inputs/logs/findings';
import { explain } from './explain';
import { addInputFlags, addOptionFlags, withExamples, type Flags } from './flags';
import { Reader, type LogInput } from './reader';
import { singleSource } from './sources';
import { colors, fail, note, print, printableJson, printableLines } from './terminal';

interface SplitFlags extends Flags {
  format: 'pretty' | 'json';
}

/** `record` is absent for a Markdown file. */
type Show = (plan: Plan, record?: number) => Promise<void>;

const CAUSES = { marker: ' · ends at a marker', size: ' · cut to fit', end: '' };

export function addSplit(program: Command): void {
  const command = program
    .command('split')
    .description('print the messages that a reply is sent as')
    .argument('[path]', 'a reply, a template or a log; by default, standard input')
    .addOption(
      new Option('-f, --format <format>', 'json has the payloads too').choices(['pretty', 'json']).default('pretty'),
    )
    .action(split);
  withExamples(
    addOptionFlags(addInputFlags(command)),
    'chatmd split reply.chat.md',
    'chatmd split reply.chat.md --target dingtalk-card --max-size 500',
    'chatmd split --from-model --format json < reply.txt',
    'chatmd split bot.jsonl --format json',
  );
}

async function split(path: string | undefined, flags: SplitFlags): Promise<void> {
  const reader = new Reader(flags, { kind: 'reply' });
  let shown = 0;
  const show: Show = (plan, record) => {
    if (flags.format === 'pretty') return print(describe(plan, record));
    return print(
      `${shown++ > 0 ? ',' : '{"replies":['}\n${printableJson({ record: record ?? 1, ...toDelivery(plan) })}`,
    );
  };
  await reader.read(singleSource(path), async (input) => {
    if (input.format === 'log') return splitLog(input, show);
    const { rendered, settings = input.settings } = (await reader.sampled(input)) ?? {};
    await show(new Analysis(settings).update(rendered?.text ?? input.text, rendered?.origin).plan());
  });
  if (shown > 0) await print('\n]}\n');
}

async function splitLog({ name, settings, records }: LogInput, show: Show): Promise<void> {
  let isEmpty = true;
  for await (const record of records()) {
    for (const entry of record.entries) {
      isEmpty &&= entry.type !== 'reply' && entry.type !== 'broken';
      if (entry.type === 'broken')
        fail(`${name}:${record.line}: ${whyBroken(record, speaker(settings.locale)).message}`);
      if (entry.type !== 'reply') continue;
      const broken = entry.template?.findings.find(
        ({ rule, severity }) => rule === 'template-error' && severity === 'error',
      );
      if (broken && !entry.template?.rendered) note(`${name}:${record.line}: ${broken.message}`);
      try {
        const { text, origin } = entry.template?.rendered ?? { text: entry.text };
        await show(new Analysis({ ...settings, ...entry.sentWith }).update(text, origin).plan(), record.number);
      } catch (error) {
        fail(`${name}:${record.line}: ${explain(error)}`);
      }
    }
  }
  if (isEmpty) throw new InputError((say) => say('it holds only messages to the bot.', '其中只有发给机器人的消息。'));
}

function describe({ messages }: Plan, record: number | undefined): string {
  const heading = ({ gauge: { size, limit, unit }, cause }: PlannedMessage, index: number) => {
    const sizes = limit === undefined ? figure(size) : `${figure(size)} of ${figure(limit)}`;
    const where = record === undefined ? '' : `record ${record} · `;
    return `── ${where}message ${index + 1} of ${messages.length} · ${sizes} ${unitName(unit, speaker('en'), limit ?? size)}${CAUSES[cause]}`;
  };
  return messages
    .map((message, index) => `${colors.cyan(heading(message, index))}\n${printableLines(message.text)}\n\n`)
    .join('');
}
