import { Option, type Command } from 'commander';
import { Analysis, closedUp, figure, platformName, ReplyStream, speaker, toDelivery } from '../engine/service';
import type { Message, Say, Settings, TargetId } from '../engine/service';
import { decodeStream } from '../inputs/encoding';
import { MODEL_TYPE } from '../inputs/file-type';
import { InputError } from '../inputs/input-error';
import { renderSamples, type Sampled } from '../inputs/templates/sampled';
import { TemplateFile } from '../inputs/templates/template-file';
import { webhookAt } from '../send/destination';
import { envelopeFor, Sender, SendError } from '../send/sender';
import { addInputFlags, addOptionFlags, withExamples, type Flags } from './flags';
import { Reader, type TextInput } from './reader';
import { singleSource, type Source } from './sources';
import { EXIT_FINDINGS, exitWith, note } from './terminal';

interface SendFlags extends Flags {
  to?: string;
  secret?: string;
  target?: TargetId;
}

/** A shorter wait needs no explaining. */
const NOTICEABLE_SECONDS = 2;

export function addSend(program: Command): void {
  const command = program
    .command('send')
    .description('deliver a reply to a real webhook')
    .argument('[path]', 'a reply or a template; by default, standard input, while it is being written')
    .addOption(new Option('--to <url>', "the webhook's address, which tells the target").env('CHATMD_WEBHOOK'))
    .addOption(new Option('--secret <secret>', "a robot's signing secret, or an API's token").env('CHATMD_SECRET'))
    .action(send);
  withExamples(
    addOptionFlags(addInputFlags(command, ['encoding', 'stdinFilename', 'fromModel', 'data', 'scenario', 'define'])),
    'chatmd send reply.chat.md --to "$WEBHOOK"',
    'my-model | CHATMD_WEBHOOK="$WEBHOOK" chatmd send',
    'chatmd send report.chat.md.j2 --data today.json --to "$WEBHOOK"',
  );
}

async function send(path: string | undefined, flags: SendFlags): Promise<void> {
  const { to, secret } = flags;
  // The error for a missing file would show the address's secret.
  if ([path, flags.config, flags.data].some((file) => /^https?:\/\//i.test(file ?? '')))
    throw new InputError("an address stands where a file should. The webhook's address goes after --to.");
  if (!to) throw new InputError("give the webhook's address with --to, or in CHATMD_WEBHOOK.");
  const source = singleSource(path);
  const configured = new Reader(flags).settingsFor(source.name, { path: source.file });
  if (!configured) return;
  const { locale } = configured;
  const say = speaker(locale);
  const sender = new Sender({
    to,
    secret,
    locale,
    // The configuration chooses among the targets that the address takes.
    target: flags.target ?? webhookAt(to)?.targets.find((target) => target === configured.target),
    onSent: (sent) => note(say(`Sent message ${sent}.`, `已发送第 ${sent} 条消息。`)),
    onWait(seconds, reason) {
      const time = figure(Math.ceil(seconds));
      if (reason === 'throttled') note(say(`Throttled. Trying again in ${time} s.`, `已被限流，${time} 秒后重试。`));
      else if (seconds > NOTICEABLE_SECONDS)
        note(say(`Waiting ${time} s, to keep to the rate.`, `为避免限流，等待 ${time} 秒。`));
    },
  });

  let count = 0;
  try {
    for await (const messages of batchesOf(source, { ...flags, target: sender.destination.target }, sender)) {
      await sender.send(messages);
      count += messages.length;
    }
    if (count === 0 && !process.exitCode)
      note(say('Nothing was sent: the reply is empty.', '没有发送任何消息：回复为空。'));
  } catch (error) {
    if (!(error instanceof SendError)) throw error;
    note(`chatmd: ${error.message}`);
    exitWith(EXIT_FINDINGS);
  }
}

async function* batchesOf(source: Source, flags: SendFlags, { destination }: Sender): AsyncGenerator<Message[]> {
  const signed = (settings: Settings) => ({ ...settings, envelope: envelopeFor(destination, settings.envelope) });
  // It is a model's own words, so {{ … }} in it is no template.
  const isPlainInput = !source.file && flags.stdinFilename === undefined && flags.data === undefined;
  const settings =
    isPlainInput && new Reader(flags, { kind: 'reply', tags: 'off' }).settingsFor(source.name, { type: MODEL_TYPE });
  if (settings && settings.sender === 'chatmd') {
    const stream = new ReplyStream(signed(settings));
    for await (const text of decodeStream(process.stdin, flags.encoding)) yield stream.push(text);
    yield stream.end();
    return;
  }
  const reader = new Reader(flags, { kind: 'reply' }, true);
  let messages: Message[] = [];
  await reader.read(source, async (input) => {
    if (input.format === 'log') throw new InputError((say) => say('a log cannot be sent.', '日志不能发送。'));
    const { rendered, settings: own = input.settings } = (await filled(input, reader, flags)) ?? {};
    if (!destination.webhook.targets.includes(own.target)) throw new InputError((say) => misaddressed(own.target, say));
    ({ messages } = toDelivery(
      new Analysis(signed(own)).update(rendered?.text ?? input.text, rendered?.origin).plan(),
    ));
  });
  yield messages;
}

/** The rendering of a template. Throws an `InputError` unless every value that it prints is there. */
async function filled(input: TextInput, reader: Reader, { data, fromModel }: SendFlags): Promise<Sampled | undefined> {
  const { name, path, text, settings } = input;
  let sampled = await reader.sampled(input);
  const hasValues = sampled?.hasValues;
  // Rendering it with no values gives the names that it needs.
  const bare = { path, text, settings, data: new Map(), workspace: process.cwd() };
  if (!hasValues && !fromModel && new TemplateFile(bare).mayWantValues) sampled = await renderSamples(bare);
  if (!sampled) return undefined;
  const { rendered, unfilled = [] } = sampled;
  if (unfilled.length > 0)
    throw new InputError((say) =>
      say(
        `nothing was sent, since there is no value for: ${unfilled.join(', ')}.`,
        `没有发送，因为缺少以下值：${unfilled.join('、')}。`,
      ),
    );
  if (!rendered)
    throw new InputError((say) =>
      say('the template was not rendered, so nothing was sent.', '模板未能渲染，因此没有发送。'),
    );
  const warning = speaker(settings.locale)(
    'Sending it with its sample values. Give real ones with --data.',
    '将使用示例值发送。真实的值请用 --data 提供。',
  );
  if (hasValues && data === undefined) note(`${name}: ${warning}`);
  return sampled;
}

const misaddressed = (target: TargetId, say: Say): string =>
  say(
    `it makes a request for ${platformName(target, say)}, which this address does not take.`,
    closedUp(`它生成的是 ${platformName(target, say)} 的请求，这个地址不接收。`),
  );
