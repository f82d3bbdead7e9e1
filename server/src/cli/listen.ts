import { appendFileSync, fstatSync, openSync, readSync } from 'node:fs';
import { InvalidArgumentError, type Command } from 'commander';
import { speaker, type Say, type Settings } from '../engine/service';
import { MODEL_TYPE } from '../inputs/file-type';
import { InputError, reasonOf } from '../inputs/input-error';
import { addressesOf, DEFAULT_PORT, findingsOf, listen, logLine, type Heard } from '../listen';
import { addOptionFlags, wholeNumber, withExamples, type Flags } from './flags';
import { Reader } from './reader';
import { colors, fail, note, printable } from './terminal';

interface ListenFlags extends Flags {
  port: number;
  host?: string;
  out?: string;
  throttle?: boolean;
}

const MAX_PORT = 65_535;
const EXCERPT_LENGTH = 40;

function portNumber(value: string): number {
  const port = wholeNumber(value);
  if (port > MAX_PORT) throw new InvalidArgumentError(`It takes a number up to ${MAX_PORT}.`);
  return port;
}

export function addListen(program: Command): void {
  const command = program
    .command('listen')
    .description('stand in for the chat platforms, and check what a bot posts')
    .option('-p, --port <n>', '0 takes a free port', portNumber, DEFAULT_PORT)
    .option('--host <address>', 'listen there, and not only on this machine')
    .option('-o, --out <file>', 'append each request to a .jsonl log')
    .option('--throttle', "hold the bot to each platform's rate")
    .action(run);
  withExamples(
    addOptionFlags(command, ['config', 'keep', 'keyword', 'rule', 'locale']),
    'chatmd listen',
    'chatmd listen --port 0 --out bot.jsonl --throttle',
  );
}

async function run(flags: ListenFlags): Promise<void> {
  const settings = new Reader(flags).settingsFor('.', { type: MODEL_TYPE });
  if (!settings) return;
  const { port, host, throttle, out } = flags;
  const say = speaker(settings.locale);
  const record = out === undefined ? undefined : openLog(out, say);
  function onRequest(heard: Heard): void {
    record?.(logLine(heard));
    if (settings) process.stdout.write(`${lineOf(heard, settings)}\n`);
  }
  const { address } = await listen({ port, host, throttle, locale: settings.locale, onRequest }).catch(
    (error: unknown) => {
      const [place, reason] = [`${host ?? '127.0.0.1'}:${port}`, reasonOf(error, say)];
      throw new InputError(
        say(
          `cannot listen on ${place}: ${reason}. --port 0 takes a free port.`,
          `无法监听 ${place}：${reason}。可用 --port 0 选择空闲端口。`,
        ),
      );
    },
  );
  process.stdout.write(`${address}\n`);
  if (!process.stderr.isTTY) return;
  const choices = addressesOf(address, say).map(({ platform, url }) => `  ${url}  (${platform})\n`);
  const advice = say(
    'Give your bot one of these addresses. Ctrl+C stops.',
    '请把机器人的地址改为下列之一。按 Ctrl+C 停止。',
  );
  note(`\n${advice}\n${choices.join('')}`);
}

/** Each line is one write, made before the bot has its answer, so a kill loses nothing that was answered. */
function openLog(path: string, say: Say): (line: string) => void {
  const cannotWrite = (error: unknown) => say(`cannot write ${path}: `, `无法写入 ${path}：`) + reasonOf(error, say);
  let file: number;
  try {
    file = openSync(path, 'a+');
    if (!endsInNewline(file)) appendFileSync(file, '\n');
  } catch (error) {
    throw new InputError(cannotWrite(error));
  }
  return (line) => {
    try {
      appendFileSync(file, line);
    } catch (error) {
      fail(cannotWrite(error));
      process.exit();
    }
  };
}

function endsInNewline(file: number): boolean {
  const { size } = fstatSync(file);
  const last = Buffer.from('\n');
  if (size > 0) readSync(file, last, 0, 1, size - 1);
  return last.toString() === '\n';
}

function lineOf(heard: Heard, settings: Settings): string {
  const { time, method, path, status, verdict, cause, action, texts } = heard;
  const say = speaker(settings.locale);
  const [paint, word] = (
    {
      accepted: [
        colors.green,
        { post: say('accepted', '已接受'), edit: say('edited', '已编辑'), delete: say('deleted', '已删除') }[
          action ?? 'post'
        ],
      ],
      refused: [colors.red, say('refused', '已拒收')],
      throttled: [colors.yellow, say('throttled', '已限流')],
      ignored: [colors.dim, say('no message', '无消息')],
      unknown: [colors.red, say('unknown', '未知')],
    } as const
  )[verdict];
  // Of each rule, the first finding and a count.
  const findings = findingsOf(heard, settings).filter(({ severity }) => severity === 'warning' || severity === 'error');
  const byRule = [...new Set(findings.map(({ rule }) => rule))].map((rule) => {
    const [first, ...others] = findings.filter((finding) => finding.rule === rule);
    const name = others.length > 0 ? `${rule} ×${others.length + 1}` : rule;
    return `${colors.yellow(name)}: ${printable(first?.message ?? '')}`;
  });
  return [
    colors.dim(new Date(time).toTimeString().slice(0, 8)),
    paint(word),
    colors.dim(printable(`${status} ${method} ${path}`)),
    texts.length > 0 && printable(excerptOf(texts.map(({ text }) => text).join(' '))),
    cause && printable(cause),
    ...byRule,
  ]
    .filter(Boolean)
    .join('  ');
}

function excerptOf(text: string): string {
  const characters = Array.from(
    text
      .replace(/\s+/g, ' ')
      .trim()
      .slice(0, 4 * EXCERPT_LENGTH),
  );
  return `"${characters.slice(0, EXCERPT_LENGTH).join('')}${characters.length > EXCERPT_LENGTH ? '…' : ''}"`;
}
