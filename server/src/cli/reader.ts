import { resolve } from 'node:path';
import { speaker, type Options, type SampleValues, type Wording } from '../engine/service';
import { Configuration, type Request, type Resolved } from '../inputs/config/configuration';
import { decode, decodeStream, type Decoded } from '../inputs/encoding';
import {
  classify,
  holdsMarkdown,
  isNamedAsOther,
  LOG_TYPE,
  MODEL_TYPE,
  natureOf,
  type FileType,
} from '../inputs/file-type';
import { InputError, UnknownInput } from '../inputs/input-error';
import type { LogRecord } from '../inputs/logs/conversation';
import type { LogSettings } from '../inputs/logs/settings';
import { streamLog } from '../inputs/logs/stream';
import { fullNote, renderSamples, renderScenarios, type Choice, type Sampled } from '../inputs/templates/sampled';
import { starterFor } from '../inputs/templates/starter';
import { renderStrings, type RenderedStrings } from '../inputs/templates/strings';
import { Bytes } from './bytes';
import { dataOf } from './data';
import { Excerpt } from './excerpt';
import { explain } from './explain';
import { optionsOf, type Flags } from './flags';
import { notingGaps } from './gaps';
import { withProgress } from './progress';
import { displayName, type Source } from './sources';
import { fail, note } from './terminal';

interface Opened {
  name: string;
  /** What decides its type and configuration: the file, or `--stdin-filename`. */
  path?: string;
  settings: LogSettings;
}

export interface TextInput extends Opened, Decoded {
  format: 'text';
  /** As it was read. */
  original: Buffer;
  /** The user named it, or said what it is. */
  isAsked: boolean;
}

export interface LogInput extends Opened {
  format: 'log';
  /** Use one of these two, once. */
  records: () => AsyncIterable<LogRecord>;
  bytes: () => AsyncIterable<Buffer>;
}

export type Input = TextInput | LogInput;

/** Opens inputs with the settings that the flags and the configuration give them. */
export class Reader {
  private readonly configuration: Configuration;
  private readonly options: Options;
  private readonly data?: SampleValues;
  private readonly reported = new Set<string>();

  /** Throws for a wrong flag. `defaults` stand under every other layer. For a message that `isReal`, `--data` replaces the sample. */
  constructor(
    private readonly flags: Flags,
    private readonly defaults: Options = {},
    private readonly isReal = false,
  ) {
    const { config, data } = flags;
    this.options = optionsOf(flags);
    this.configuration = new Configuration({
      trusted: true,
      configFile: config === undefined ? undefined : resolve(config),
    });
    if (data !== undefined) this.data = dataOf(data, speaker(this.resolve({}).settings.locale));
  }

  /** Calls `use`, unless the input or its configuration is wrong. What goes wrong is reported, and does not stop other inputs. */
  async read(source: Source, use: (input: Input) => Promise<void>): Promise<void> {
    const path =
      source.file ?? (this.flags.stdinFilename === undefined ? undefined : resolve(this.flags.stdinFilename));
    const name = source.file === undefined && path !== undefined ? displayName(path) : source.name;
    try {
      const input = await this.open(source, name, path);
      if (input) await use(input);
    } catch (error) {
      if (error instanceof UnknownInput && (!source.named || this.flags.ignoreUnknown)) return;
      fail(`${name}: ${explain(error, speaker(this.resolve({ path }).settings.locale))}`, name);
    }
  }

  /** The text with its sample values filled in, if it has any. Says what is missing, or why it was not rendered. */
  async sampled(input: TextInput): Promise<Sampled | undefined> {
    const [sampled] = await this.render(input, false);
    const say = speaker(input.settings.locale);
    const said = sampled && fullNote(sampled, input.text, say);
    if (said) note(`${input.name}: ${said}`);
    if (!sampled?.hasValues) await this.askForValues(input);
    const { scenario, define } = this.flags;
    const open = { '--scenario': scenario ?? sampled?.scenario, '--define': define ?? sampled?.definition };
    for (const [flag, choice] of Object.entries(sampled?.rendered ? open : {})) {
      if (typeof choice !== 'object' || !choice.chosen || choice.all.length < 2) continue;
      const others = choice.all.filter((name) => name !== choice.chosen).join(', ');
      note(
        `${input.name}: ${say(`This is "${choice.chosen}". ${flag} also takes: ${others}.`, `当前为“${choice.chosen}”。${flag} 还可选：${others}。`)}`,
      );
    }
    return sampled && { ...sampled, note: said };
  }

  /** The text in each of its scenarios. Says what is missing, and leaves faults to the findings. */
  async scenarios(input: TextInput): Promise<Sampled[]> {
    const all = await this.render(input, this.flags.scenario === undefined);
    for (const sampled of all) this.noteOnce(input.name, sampled.note);
    return all;
  }

  /** Nothing when an option is wrong: working on without it could report, or rewrite, what the user meant to spare. */
  settingsFor(name: string, request: Pick<Request, 'path' | 'text' | 'type'>): LogSettings | undefined {
    const { settings, problems } = this.resolve(request);
    for (const { file, start, message, isHarmless } of problems) {
      const { line, column } = new Excerpt(file?.text ?? request.text ?? '').positionOf(start);
      const report = `${file ? displayName(file.path) : name}:${line}:${column}: ${message}`;
      const tell = isHarmless ? note : (message: string) => fail(message, file ? displayName(file.path) : name);
      if (!this.reported.has(report)) tell(report);
      this.reported.add(report);
    }
    return problems.every(({ isHarmless }) => isHarmless) ? settings : undefined;
  }

  /** The templates among the `records` of a YAML file, rendered. */
  strings(records: LogRecord[], { path, settings }: Opened): Promise<RenderedStrings> {
    const { scenario } = this.flags;
    return renderStrings(records, { path, settings, scenario, data: this.data, workspace: process.cwd() });
  }

  private noteOnce(name: string, said: string | undefined): void {
    const report = `${name}: ${said ?? ''}`;
    if (said !== undefined && !this.reported.has(report)) note(report);
    this.reported.add(report);
  }

  /** The records of a YAML file, with its templates rendered. */
  private async *withRenderings(
    records: AsyncIterable<LogRecord>,
    { name, path, settings }: Opened,
  ): AsyncGenerator<LogRecord> {
    const all: LogRecord[] = [];
    for await (const record of records) all.push(record);
    const strings = await this.strings(all, { name, path, settings });
    requireChosen('--scenario', this.flags.scenario, strings.scenario);
    for (const record of strings.records) {
      for (const entry of record.entries)
        if (entry.type === 'reply') this.noteOnce(`${name}:${record.line}`, entry.template?.note);
      yield record;
    }
  }

  private async askForValues({ name, path, text, settings }: TextInput): Promise<void> {
    const starter = !this.flags.fromModel && (await starterFor({ path, text, settings, data: this.data }));
    if (!starter) return;
    const file = displayName(starter.path);
    const advice = speaker(settings.locale)(
      `Without sample values, tags stay as they are, and sizes are not the real ones. Put values in ${file}, or give --data.`,
      `没有示例值，标签保持原样，大小也不是实际值。请把示例值写入 ${file}，或使用 --data。`,
    );
    note(`${name}: ${advice}`);
  }

  private async render({ path, text, settings }: TextInput, inEveryScenario: boolean): Promise<Sampled[]> {
    const { fromModel, scenario, define: definition } = this.flags;
    if (fromModel) return [];
    const { data, isReal } = this;
    const request = { path, text, settings, scenario, definition, data, isReal, workspace: process.cwd() };
    const all = inEveryScenario ? await renderScenarios(request) : [(await renderSamples(request)) ?? []].flat();
    requireChosen('--scenario', scenario, all[0]?.scenario);
    requireChosen('--define', definition, all[0]?.definition);
    return all;
  }

  private resolve(request: Pick<Request, 'path' | 'text' | 'type'>): Resolved {
    const flags = { ...this.options, field: this.flags.field };
    return this.configuration.resolve({ ...request, folder: process.cwd(), defaults: this.defaults, flags });
  }

  private async open(source: Source, name: string, path: string | undefined): Promise<Input | undefined> {
    const { encoding, fromModel, kind } = this.flags;
    const bytes = new Bytes(source.file);
    if (WORKBOOK.test(name)) throw new UnknownInput(isWorkbook);
    const type = await this.typeOf(bytes, path);
    if (type.format === 'log') {
      const settings = this.settingsFor(name, { path, type });
      if (!settings) return undefined;
      const chunks = () => decodeStream(withProgress(bytes.chunks(), bytes.size), encoding);
      const isMeant = source.named && !this.flags.ignoreUnknown;
      const read = () => notingGaps(streamLog(chunks(), settings, isMeant), name, settings);
      const records = () =>
        type.container === 'yaml' ? this.withRenderings(read(), { name, path, settings }) : read();
      return { format: 'log', name, path, settings, records, bytes: () => bytes.chunks() };
    }
    const original = await bytes.whole();
    const decoded = decode(original, encoding);
    // A reply may well be nothing but a program, so the user's word counts for more than the content.
    const sniffed = fromModel || kind !== undefined ? '' : decoded.text;
    if (type.format === 'other' && natureOf(path, sniffed) === 'code') throw new UnknownInput(isCode);
    const settings = this.settingsFor(name, { path, type, text: decoded.text });
    const isAsked = kind !== undefined || (source.named && !this.flags.ignoreUnknown);
    return settings && { format: 'text', name, path, settings, original, isAsked, ...decoded };
  }

  private async typeOf(bytes: Bytes, path: string | undefined): Promise<FileType> {
    const { encoding, field, fromModel } = this.flags;
    const type = classify(path);
    if (type.format === 'log') return type;
    if (fromModel) return MODEL_TYPE;
    if (type.format !== 'other') return type;
    const isLog = field !== undefined || (await bytes.holdLog(encoding, this.resolve({ path }).settings.field));
    return isLog ? LOG_TYPE : type;
  }
}

/** `check` and `fix` have nothing to say about a template of something else. Throws `UnknownInput`. */
export function requireMarkdown({ path, text, isAsked }: TextInput): void {
  if (holdsMarkdown(path, text) || (isAsked && !isNamedAsOther(path))) return;
  throw new UnknownInput((say) =>
    say(
      'this template does not seem to make Markdown. If it does, put ".md" before its extension.',
      '这个模板生成的似乎不是 Markdown。如果是，请在扩展名前加上 ".md"。',
    ),
  );
}

/** A file that has nothing to choose from is not at fault, so that the flag can be given for a whole folder. */
function requireChosen(flag: string, wanted: string | undefined, choice: Choice | undefined): void {
  if (wanted === undefined || !choice || choice.chosen === wanted) return;
  const names = choice.all.filter(Boolean).join(', ');
  throw new InputError((say) =>
    say(`${flag} cannot be "${wanted}". It has: ${names}.`, `${flag} 不能是“${wanted}”。可选：${names}。`),
  );
}

const WORKBOOK = /\.(?:xls[xm]?|ods|et)$/i;

const isWorkbook: Wording = (say) => say('save this workbook as CSV first.', '请先把这个工作簿另存为 CSV。');

const isCode: Wording = (say) =>
  say(
    'this is source code, not Markdown. To see a string in it, select it in the editor and run "Preview Selection".',
    '这是源代码，不是 Markdown。如需查看其中的字符串，请在编辑器中选中它并预览所选内容。',
  );
