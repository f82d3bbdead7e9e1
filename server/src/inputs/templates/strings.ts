// The templates among the strings of a YAML file, rendered and checked as a file of their own would be.
import { basename } from 'node:path';
import {
  Analysis,
  byPosition,
  isDirect,
  speaker,
  type Finding,
  type Manner,
  type Settings,
} from '../../engine/service';
import { within } from '../embedded';
import type { LogEntry, LogRecord, Reply } from '../logs/conversation';
import type { LogSettings } from '../logs/settings';
import { isYamlString, stringsIn, type YamlString } from '../logs/yaml-strings';
import { documentsOf } from '../yaml/parse';
import { escapedForScalar, scalarAt } from '../yaml/scalar';
import { templateFindings } from './findings';
import { filesOf } from './library';
import { fullNote } from './notes';
import { isJsonTemplate, recognise } from './recognise';
import { renderScenarios, type Choice, type Sampled } from './sampled';
import { TemplateFile, type Standing, type TemplateRequest } from './template-file';

/** Of the whole file. */
export type FileRequest = Omit<TemplateRequest, 'text'> & { settings: LogSettings; scenario?: string };

export interface RenderedStrings {
  records: LogRecord[];
  /** One for each template, as `starterFor` takes them. */
  requests: TemplateRequest[];
  scenario?: Choice;
  included: string[];
}

type SentWith = Partial<Pick<Settings, 'kind' | 'sender' | 'isBody' | keyof Manner>>;

type Found = Pick<YamlString, 'text' | 'keys' | 'isProse' | 'sending'>;
type Checked = Pick<Reply, 'sentWith'> & Required<Pick<Reply, 'template'>>;

const DEFINITION = /\{\{-?\s*define\s+("[^"]*")/g;
/** Argo CD keeps each of its templates as YAML inside a string. */
const ARGO_PREFIX = 'template.';
const ARGO_FIELD = /\{\{[^{}]*\.(?:app|context|serviceType)\b/;

/** The records of a YAML file, with each template's findings and rendering. */
export async function renderStrings(records: LogRecord[], file: FileRequest): Promise<RenderedStrings> {
  const renderer = new StringRenderer(
    records.flatMap(({ entries }) => entries.filter(isYamlString)),
    file,
  );
  const rendered: LogRecord[] = [];
  for (const record of records) {
    const entries: LogEntry[] = [];
    for (const entry of record.entries) entries.push(...(await renderer.entriesOf(entry)));
    if (entries.length > 0) rendered.push({ ...record, entries });
  }
  const { requests, scenario, included } = renderer;
  const isSame = requests.length === 0 && rendered.length === records.length;
  return { records: isSame ? records : rendered, requests, scenario, included: [...included] };
}

/** A title, a colour or an address is no message, and matters only where its template is broken. */
const isAside = ({ sending, isProse }: Found): boolean => sending !== undefined && !sending.to && !isProse;

class StringRenderer {
  readonly requests: TemplateRequest[] = [];
  readonly included = new Set<string>();
  scenario?: Choice;

  constructor(
    private readonly strings: YamlString[],
    private readonly file: FileRequest,
  ) {}

  async entriesOf(entry: LogEntry): Promise<LogEntry[]> {
    if (entry.type !== 'reply' || (entry.isLogged && this.file.settings.field === undefined)) return [entry];
    const string: YamlString = isYamlString(entry) ? entry : { ...entry, keys: [], isProse: true };
    if (!string.sending && !/\{[{%#]|\$\{/.test(string.text)) return [entry];
    const isNested = String(string.keys.at(-1)).startsWith(ARGO_PREFIX);
    const own = isNested ? await this.nested(string.text) : await this.checked(string);
    return isAside(string) && own.template.findings.length === 0 ? [] : [{ ...entry, ...own }];
  }

  private async checked(string: Found): Promise<Checked> {
    const { text } = string;
    const { sentWith, definition } = this.sendingOf(string);
    const settings = { ...this.file.settings, ...sentWith };
    const request = { ...this.file, text, settings, definition, standing: this.standingOf(string, sentWith) };
    this.requests.push(request);
    const all = await renderScenarios(request);
    const shown: Sampled | undefined = all.find(({ scenario }) => scenario?.chosen === this.file.scenario) ?? all[0];
    this.scenario ??= shown?.scenario;
    for (const path of shown?.included ?? []) this.included.add(path);

    const findings = templateFindings(new Analysis(settings).update(text), all).filter(
      ({ rule }) => !isAside(string) || rule === 'template-error',
    );
    const note = shown && fullNote({ ...shown, error: undefined, unknownCalls: [] }, text, speaker(settings.locale));
    const { kind, sender, target, parseMode, variant, muted } = shown?.settings ?? settings;
    return {
      sentWith: { kind, sender, target, parseMode, variant, muted, isBody: request.standing.isBody },
      template: { findings, rendered: shown?.rendered, note },
    };
  }

  /** Its findings are those of all the strings inside, and it is shown as the first message among them. */
  private async nested(yaml: string): Promise<Checked> {
    const findings: Finding[] = [];
    let first: Checked | undefined;
    for (const { scalar, ...string } of documentsOf(yaml).flatMap(stringsIn)) {
      const [start = 0, end = 0] = scalar.range ?? [];
      const written = yaml.slice(start, end);
      const place = scalarAt(written, scalar.value, start);
      const { sentWith, template } = await this.checked({ ...string, text: scalar.value });
      for (const finding of template.findings) {
        const fixes = finding.fixes.map((fix) => ({
          ...fix,
          edits: fix.edits.map((edit) => ({ ...place.toSource(edit), text: escapedForScalar(written, edit.text) })),
        }));
        findings.push({ ...finding, ...place.toSource(finding), fixes });
      }
      const rendered = template.rendered
        ? { ...within(place, template.rendered), origin: template.rendered.origin }
        : place;
      if (!first || string.keys.join() === 'message') first = { sentWith, template: { ...template, rendered } };
    }
    return { ...first, template: { ...first?.template, findings: findings.sort(byPosition) } };
  }

  /** A chosen `chatmd` overrules all. Then a receiver says it best; then the receiver that calls the string's blocks; then the string's own names. */
  private sendingOf({ text, keys, sending }: Found): {
    sentWith: SentWith;
    definition?: string;
  } {
    const { settings } = this.file;
    if (settings.isSenderChosen && !isDirect(settings)) return { sentWith: {} };
    if (sending) return { sentWith: { sender: sending.sender, ...(sending.to && { kind: 'reply', ...sending.to }) } };
    for (const [, name = ''] of text.matchAll(DEFINITION)) {
      const caller = this.strings.find((each) => each.sending?.to && each.text.includes(name));
      if (caller) return { ...this.sendingOf(caller), definition: name.slice(1, -1) };
    }
    const chosen = settings.isTargetChosen ? settings.target : undefined;
    if (ARGO_FIELD.test(text)) {
      const target = keys.includes('slack') ? 'slack' : (chosen ?? 'slack');
      return {
        sentWith: {
          sender: 'direct',
          ...(keys.join() === 'message' && { kind: 'reply', target, parseMode: 'Markdown' }),
        },
      };
    }
    const told = recognise(text, keys.join('.'), { target: chosen });
    const [sender, target] = [isDirect(settings) ? settings.sender : told?.sender, chosen ?? told?.target];
    // With no platform named, any finding about one would be a guess.
    return {
      sentWith:
        sender && (target ?? isDirect(settings)) ? { kind: 'reply', sender, target: target ?? settings.target } : {},
    };
  }

  private standingOf({ text, keys, sending }: Found, { sender }: SentWith): Standing {
    const { path, workspace } = this.file;
    const reader = new TemplateFile({ ...this.file, text: '' });
    const byGlob = (sending?.globs ?? []).map((glob) => (path === undefined ? [] : filesOf(glob, path, workspace)));
    const files = byGlob.flat().flatMap((each) => {
      this.included.add(each);
      const source = reader.readIfAble(each);
      return source === undefined ? [] : { name: basename(each), text: source };
    });
    const inline = this.strings.filter((each) => sending && each.text !== text && each.text.search(DEFINITION) >= 0);
    const [platform, key] = keys.slice(-2);
    return {
      isCertain: sender !== undefined,
      library: [...files, ...inline.map((each) => ({ name: each.label ?? '', text: each.text }))],
      hasAllBlocks: byGlob.length > 0 && byGlob.every((found) => found.length > 0),
      isBody: isJsonTemplate(text),
      part: platform === 'slack' && typeof key === 'string' ? { key, platform } : undefined,
    };
  }
}
