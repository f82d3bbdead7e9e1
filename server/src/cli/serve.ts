// The library for programs in other languages: each line of JSON that comes in gets one line of JSON back.
import { isUtf8 } from 'node:buffer';
import { resolve } from 'node:path';
import type { Command } from 'commander';
import { Analysis, applyEdits, isRecord, jsonValue, ReplyStream, requireValid, toDelivery } from '../engine/service';
import type { Options, Settings } from '../engine/service';
import { Configuration } from '../inputs/config/configuration';
import { mergeOptions } from '../inputs/config/merge';
import { MODEL_TYPE } from '../inputs/file-type';
import { InputError } from '../inputs/input-error';
import { explain } from './explain';
import { addOptionFlags, optionsOf, withExamples, type Flags } from './flags';
import { Reader } from './reader';
import { print, printableJson } from './terminal';

type Request = Record<string, unknown>;

/** A bot that forgets to end its streams is told so, before memory runs out. */
const MAX_OPEN_STREAMS = 10_000;
const KEYS = ['id', 'method', 'text', 'options', 'draft'];

export function addServe(program: Command): void {
  const command = program
    .command('serve')
    .description('deliver replies for a bot in any language, as JSON Lines on standard input and output')
    .action(serve);
  withExamples(addOptionFlags(command), `echo '{"id":1,"method":"deliver","text":"**Hi**"}' | chatmd serve -t slack`);
}

async function serve(flags: Flags): Promise<void> {
  if (!new Reader(flags).settingsFor('.', { type: MODEL_TYPE })) return;
  const configuration = new Configuration({ trusted: true, configFile: flags.config && resolve(flags.config) });
  const given = optionsOf(flags);
  const session = new Session(
    (options) =>
      configuration.resolve({ type: MODEL_TYPE, folder: process.cwd(), flags: mergeOptions(given, options) }).settings,
  );
  for await (const line of linesOf(process.stdin)) {
    const answer = session.answer(line);
    if (answer) await print(`${printableJson(answer)}\n`);
  }
}

/** `readline` would also break at a lone CR or U+2028, and hide bytes that are not UTF-8. */
async function* linesOf(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let parts: Buffer[] = [];
  for await (let chunk of chunks) {
    for (let end; (end = chunk.indexOf('\n')) >= 0; chunk = chunk.subarray(end + 1)) {
      yield Buffer.concat([...parts, chunk.subarray(0, end)]);
      parts = [];
    }
    parts.push(chunk);
  }
  yield Buffer.concat(parts);
}

function textOf({ text }: Request): string {
  if (typeof text === 'string') return text;
  throw new InputError('"text" must be a string.');
}

class Session {
  private readonly streams = new Map<string | number, ReplyStream>();

  private readonly methods = new Map<unknown, (request: Request) => object>(
    Object.entries({
      deliver: (request: Request) => toDelivery(this.analysisOf(request).plan()),
      check: (request: Request) => ({ findings: this.analysisOf(request).findings().findings }),
      fix: (request: Request) => ({ text: applyEdits(textOf(request), this.analysisOf(request).repairs()) }),
      push: (request: Request) => {
        const text = textOf(request);
        const stream = this.streamOf(request);
        return { messages: stream.push(text), ...(request.draft === true && { draft: stream.draft() ?? null }) };
      },
      draft: (request: Request) => ({ draft: this.streams.get(streamId(request))?.draft() ?? null }),
      end: (request: Request) => {
        const text = request.text === undefined ? '' : textOf(request);
        const stream = this.streamOf(request);
        this.streams.delete(streamId(request));
        return { messages: [...stream.push(text), ...stream.end()] };
      },
    }),
  );

  constructor(private readonly settingsWith: (options: Options) => Settings) {}

  /** Nothing for a blank line. */
  answer(bytes: Buffer): object | undefined {
    let id: unknown = null;
    try {
      const line = bytes.toString().trim();
      if (line === '') return undefined;
      const request = jsonValue(line);
      if (!isRecord(request)) throw new InputError('The line is not a JSON object.');
      id = idOf(request);
      if (!isUtf8(bytes)) throw new InputError('The line is not UTF-8.');
      const unknown = Object.keys(request).find((key) => !KEYS.includes(key));
      if (unknown !== undefined) throw new InputError(`"${unknown}" is not one of ${KEYS.join(', ')}.`);
      const method = this.methods.get(request.method ?? 'deliver');
      if (!method) throw new InputError(`"method" must be one of ${[...this.methods.keys()].join(', ')}.`);
      return { id, ...method(request) };
    } catch (error) {
      return { id, error: explain(error) };
    }
  }

  private settingsOf({ options }: Request): Settings {
    return this.settingsWith(requireValid(options ?? {}));
  }

  private analysisOf(request: Request): Analysis {
    return new Analysis(this.settingsOf(request)).update(textOf(request));
  }

  /** The first line for a stream opens it, and gives its options. */
  private streamOf(request: Request): ReplyStream {
    const id = streamId(request);
    if (!this.streams.has(id) && this.streams.size >= MAX_OPEN_STREAMS)
      throw new InputError(`${MAX_OPEN_STREAMS} streams are open. Send "end" for each reply.`);
    const stream = this.streams.get(id) ?? new ReplyStream(this.settingsOf(request));
    this.streams.set(id, stream);
    return stream;
  }
}

function idOf({ id }: Request): string | number | null {
  // Two such ids may be read as one number, and one reader would get the other's reply.
  if (typeof id === 'number' && Math.abs(id) > Number.MAX_SAFE_INTEGER)
    throw new InputError('This "id" is too large a number to be read exactly. Send it as a string.');
  return typeof id === 'string' || typeof id === 'number' ? id : null;
}

function streamId(request: Request): string | number {
  const id = idOf(request);
  if (id !== null) return id;
  throw new InputError('A stream needs an "id": a string or a number.');
}
