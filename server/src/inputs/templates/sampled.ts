// Renders a template with its sample values.
import { isDeepStrictEqual } from 'node:util';
import { Output, shifted, speaker, TemplateError, TemplateProblem } from '../../engine/service';
import type { Settings, Template, Written } from '../../engine/service';
import type { Embedded } from '../embedded';
import { reasonOf } from '../input-error';
import { readBody, type Addressee } from './body';
import { gapsOf, notRendered, sentences, unknownCallsOf, withTheValues, type Fault, type UnknownCall } from './notes';
import { platformNamed } from './recognise';
import { inTime, TemplateFile, type TemplateRequest } from './template-file';
import { scenariosOf, type Scenario } from './values';

export { fullNote } from './notes';

/** One of several things that can be rendered. */
export interface Choice {
  all: string[];
  chosen: string;
}

export interface Choices {
  scenario?: string;
  /** The name of a `define` block. "" is the file itself. */
  definition?: string;
}

export interface Sampled {
  /** What the checks of the template as written need to know. */
  written?: Written;
  /**
   * The whole file, with its front matter as it is; of a JSON body, the texts in it.
   * Absent when the template is to be shown with placeholders.
   */
  rendered?: Embedded;
  /** Of a JSON body, which says itself where it goes. */
  settings?: Settings;
  /** Whether rendering was tried. */
  hasValues?: boolean;
  /** The names that it prints and has no value for. */
  unfilled?: string[];
  /** Which values are missing, or why nothing was rendered. It does not repeat `error` or `unknownCalls`. */
  note?: string;
  /** What the real engine would refuse, or the platform in a JSON body. */
  error?: Fault;
  unknownCalls: UnknownCall[];
  scenario?: Choice;
  definition?: Choice;
  /** The files that it included. */
  included: string[];
}

/** A block of such a name is no message for a chat. */
const OTHER_BLOCK = /title|subject|url$|link$|color|mail|html|pagerduty|opsgenie/i;

/** Renders the chosen scenario, or else the first. Gives nothing for a text that is no template. */
export async function renderSamples(request: TemplateRequest & Choices): Promise<Sampled | undefined> {
  const [sampled] = await render(request, (all) => [all.find(({ name }) => name === request.scenario) ?? all[0]]);
  return sampled;
}

export const renderScenarios = (request: TemplateRequest & Choices): Promise<Sampled[]> =>
  render(request, (all) => all);

async function render(
  request: TemplateRequest & Choices,
  pick: (all: Scenario[]) => (Scenario | undefined)[],
): Promise<Sampled[]> {
  const file = new TemplateFile(request);
  const say = speaker(request.settings.locale);
  let scenarios: Scenario[] = [];
  let note: string | undefined;
  try {
    const layers = file.layers();
    if (layers.length > 0) scenarios = scenariosOf(layers);
  } catch (error) {
    note = notRendered(reasonOf(error, say), say);
  }
  const hasValues = scenarios.length > 0 || note !== undefined;
  if (!(hasValues || file.isSurelyTemplate) || !file.hasTags) return [];

  const { written } = file;
  let template: Template;
  try {
    template = await file.parse();
  } catch (error) {
    const failure = failureOf(error, file, '');
    return [
      {
        written,
        unknownCalls: [],
        included: [],
        error: failure.error,
        note: note ?? (hasValues ? failure.note : undefined),
      },
    ];
  }
  const { definition, checked } = blocksOf(template, request);
  const parts =
    definition &&
    template.reach?.(checked).map((part) => shifted({ start: part.start, end: part.end }, file.bodyStart));
  const unknownCalls = unknownCallsOf(template, file);
  const parsed: Sampled = { written: { ...written, parts }, note, unknownCalls, definition, included: [] };
  const error = unknownCalls.find(({ isFatal }) => isFatal);
  if (error) return [{ ...parsed, error, hasValues }];

  const names = scenarios.flatMap(({ name }) => name ?? []);
  return (scenarios.length > 0 ? pick(scenarios) : [undefined]).map((scenario) =>
    scenario
      ? renderOne(file, template, scenario, { ...parsed, hasValues: true, scenario: choiceOf(names, scenario.name) })
      : parsed,
  );
}

/** One file often holds the blocks of several platforms. Those for the target come first, and only they are checked. */
function blocksOf({ definitions }: Template, { settings, definition: wanted }: TemplateRequest & Choices) {
  const isForTarget = (name: string) => settings.target.startsWith(platformNamed(name) ?? '');
  const messages = definitions.filter((name) => isForTarget(name) && !OTHER_BLOCK.test(name) && !name.startsWith('_'));
  const definition = choiceOf([...new Set([...messages, ...definitions])], wanted);
  const isAsked = definition && (definition.chosen === wanted || messages.length === 0);
  return { definition, checked: isAsked ? [definition.chosen] : messages };
}

function renderOne(file: TemplateFile, template: Template, { name, values }: Scenario, sampled: Sampled): Sampled {
  const { text, settings, standing } = file.request;
  const { frontMatterEnd, bodyStart, included, include: read } = file;
  const say = speaker(settings.locale);
  const output = new Output();
  let note: string | undefined;
  let unfilled: string[];
  try {
    const rendering = inTime(() =>
      template.render(values, { now: Date.now(), definition: sampled.definition?.chosen, read }),
    );
    output.copy(text.slice(0, frontMatterEnd), 0);
    output.append(rendering.output, bodyStart);
    note = gapsOf(rendering, template, say);
    unfilled = [...rendering.gaps.printed, ...rendering.gaps.blank];
  } catch (error) {
    return { ...sampled, included, ...failureOf(error, file, withTheValues(say, name)) };
  }
  const { items, isValue, toSource, fromSource } = output;
  const rendered: Embedded = { text: output.text, toSource, fromSource, origin: { type: 'rendering', items, isValue } };
  if (!file.isBody) return { ...sampled, included, note, unfilled, rendered };

  const { message, to, fault } = readBody(rendered, frontMatterEnd, settings, standing?.part);
  // A placeholder outside a string is no JSON, through no fault of the template.
  const isCertain = !rendered.text.slice(frontMatterEnd).includes('{{ ');
  const error =
    fault && (isCertain || message) ? { ...fault, message: withTheValues(say, name) + fault.message } : undefined;
  const unread =
    !message &&
    !fault &&
    !standing &&
    say('This is valid JSON, but no request to a chat that we know.', '这是有效的 JSON，但不是已知的聊天请求。');
  return {
    ...sampled,
    included,
    note: sentences(note, unread),
    unfilled,
    rendered: message,
    settings: to && addressed(settings, to),
    error,
  };
}

const addressedSettings = new WeakMap<Settings, Settings>();

/** The same object for as long as it is the same, so that what was worked out under it is kept. */
function addressed(settings: Settings, to: Addressee): Settings {
  const known = addressedSettings.get(settings);
  const sender = settings.sender === 'chatmd' ? 'direct' : settings.sender;
  const own: Settings = { ...settings, ...to, sender, kind: 'reply', frontMatter: false };
  if (known && isDeepStrictEqual(known, own)) return known;
  addressedSettings.set(settings, own);
  return own;
}

function failureOf(
  error: unknown,
  { request, bodyStart }: TemplateFile,
  prefix: string,
): Pick<Sampled, 'error' | 'note'> {
  if (!(error instanceof TemplateProblem)) throw error;
  const say = speaker(request.settings.locale);
  // Without a place, it is the sample that is at fault.
  if (!(error instanceof TemplateError) || !error.range) return { note: notRendered(error.worded(say), say) };
  const { start, end } = shifted(error.range, bodyStart);
  return { error: { start, end, message: prefix + error.worded(say) + say('.', '。') } };
}

const choiceOf = (all: string[], wanted: string | undefined): Choice | undefined =>
  all[0] === undefined ? undefined : { all, chosen: all.find((name) => name === wanted) ?? all[0] };
