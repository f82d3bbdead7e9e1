// A text as a template: where its body starts, which language it is in, and which sample values it has.
import { runInNewContext } from 'node:vm';
import {
  CannotRender,
  field,
  languageOf,
  leadingFrontMatter,
  parserOf,
  stringField,
  yamlMapping,
  type SampleValues,
  type Settings,
  type Template,
  type TemplateLanguage,
} from '../../engine/service';
import { classify, holdsMarkdown, type FileType } from '../file-type';
import { InputError } from '../input-error';
import { exists, readSideFile } from '../side-file';
import { withoutCode } from './defaults';
import { leadsOutside } from './includes';
import { frontMatterValues, readSampleFile, samplePaths } from './values';

export interface TemplateRequest {
  path?: string;
  text: string;
  settings: Settings;
  /** From `--data`. They win over the sample file, which wins over the front matter. */
  data?: SampleValues;
  /** How far up an included file may lie. */
  workspace?: string;
  /** The text of a file that is open in the editor, saved or not. */
  openText?: (path: string) => string | undefined;
}

const TAG_OPENER = /\{[{%#]|\$\{/;
const TIME_LIMIT_MS = 2000;
const PROMPTY_FORMATS = new Map(
  Object.entries<TemplateLanguage>({
    jinja2: 'jinja',
    mustache: 'mustache',
    handlebars: 'handlebars',
  }),
);

export class TemplateFile {
  readonly bodyStart: number;
  readonly sampleFile?: string;
  private readonly type: FileType;
  private readonly frontMatter?: { yaml: string; mapping: Record<string, unknown> };

  constructor(readonly request: TemplateRequest) {
    const { path, text, openText } = request;
    const found = leadingFrontMatter(text);
    const yaml = found?.closed ? text.slice(found.body.start, found.body.end) : '';
    const mapping = yaml ? yamlMapping(yaml) : undefined;
    this.frontMatter = mapping && { yaml, mapping };
    this.bodyStart = mapping && found ? found.end : Number(text.startsWith('\uFEFF'));
    this.type = classify(path);
    if (path !== undefined)
      this.sampleFile = samplePaths(path).find((each) => openText?.(each) !== undefined || exists(each));
  }

  get body(): string {
    return this.request.text.slice(this.bodyStart);
  }

  get hasTags(): boolean {
    return this.request.settings.tags !== 'off' && TAG_OPENER.test(this.body);
  }

  /** A document that shows tags is mostly about templates, and so is code in a reply or a prompt. */
  get mayWantValues(): boolean {
    if (!this.hasTags) return false;
    return (
      this.type.format === 'template' ||
      (this.request.settings.kind !== 'document' && TAG_OPENER.test(withoutCode(this.body)))
    );
  }

  /** Whether it is sure enough to be a template of ours for a fault to be reported with no sample values. */
  get isSurelyTemplate(): boolean {
    const { path, text } = this.request;
    return (
      this.type.format === 'template' &&
      holdsMarkdown(path, text) &&
      (this.isPrompty || (this.type.language ?? languageOf(this.body)) !== undefined)
    );
  }

  readonly read = (file: string): string => {
    const { path, workspace, openText } = this.request;
    if (path !== undefined && leadsOutside(file, path, workspace))
      throw new InputError((say) => say('it is a link that leads out of the workspace', '它是指向工作区之外的链接'));
    return openText?.(file) ?? readSideFile(file);
  };

  /** From the weakest to the strongest. Throws an `InputError` for a sample file that cannot be used. */
  layers(): SampleValues[] {
    const { frontMatter, sampleFile, type } = this;
    const hasValues = frontMatter && ('sample' in frontMatter.mapping || 'inputs' in frontMatter.mapping);
    return [
      hasValues ? frontMatterValues(frontMatter.yaml, type.format === 'template' || type.kind === 'prompt') : undefined,
      sampleFile === undefined ? undefined : readSampleFile(sampleFile, this.read),
      this.request.data,
    ].filter((layer) => layer !== undefined);
  }

  /** Throws a `TemplateProblem`, whose range counts from `bodyStart`. */
  async parse(): Promise<Template> {
    const { declaredFormat: format, body } = this;
    const language =
      format === undefined ? (this.type.language ?? languageOf(body) ?? 'jinja') : PROMPTY_FORMATS.get(format);
    if (!language)
      throw new CannotRender(`the format "${format ?? ''}" is not supported`, `暂不支持“${format ?? ''}”格式`);
    const parse = await parserOf(language);
    return inTime(() => parse(body));
  }

  private get isPrompty(): boolean {
    return /\.prompty$/i.test(this.request.path ?? '');
  }

  /** Prompty has written it in four ways. */
  private get declaredFormat(): string | undefined {
    if (!this.isPrompty) return undefined;
    const template = this.frontMatter?.mapping.template;
    const ways = [[], ['type'], ['format'], ['format', 'kind']];
    return ways
      .map((keys) => stringField(template, ...keys))
      .find(Boolean)
      ?.toLowerCase();
  }
}

/** The engines count their steps, but one step can be long, such as a match of a pattern. Only V8 can stop that. */
export function inTime<T>(work: () => T): T {
  try {
    return runInNewContext('work()', { work }, { timeout: TIME_LIMIT_MS }) as T;
  } catch (error) {
    if (error instanceof RangeError) throw new CannotRender('it is nested too deeply', '嵌套层数太多');
    if (field(error, 'code') !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    throw new CannotRender(
      `it passes the limit of ${TIME_LIMIT_MS / 1000} seconds`,
      `超过了 ${TIME_LIMIT_MS / 1000} 秒的上限`,
    );
  }
}
