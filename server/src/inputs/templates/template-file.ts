// A text as a template: where its body starts, which language it is in, and which sample values it has.
import { runInNewContext } from 'node:vm';
import {
  CannotRender,
  field,
  languageOf,
  leadingFrontMatter,
  isDirect,
  parserOf,
  routeOf,
  stringField,
  yamlMapping,
  type SampleValues,
  type Settings,
  type Setup,
  type TargetId,
  type Template,
  type TemplateLanguage,
  type Written,
} from '../../engine/service';
import { classify, holdsMarkdown, type FileType } from '../file-type';
import { InputError } from '../input-error';
import { exists, readSideFile } from '../side-file';
import { withoutCode } from './defaults';
import { findIncluded, leadsOutside } from './includes';
import { isRequestTemplate } from './recognise';
import { frontMatterValues, readSampleFile, samplePaths } from './values';

/** What a YAML file says of a template that is one of its strings. */
export interface Standing extends Pick<Setup, 'library'> {
  /** Whether a program is known to render it, in Go. */
  isCertain: boolean;
  /** Whether `library` is all that the program reads. */
  hasAllBlocks: boolean;
  isBody: boolean;
  /** Where the JSON is only one field of a request, such as Slack's `attachments`. */
  part?: { key: string; platform: TargetId };
}

export interface TemplateRequest {
  path?: string;
  text: string;
  settings: Settings;
  /** From `--data`. They win over the sample file, which wins over the front matter. */
  data?: SampleValues;
  /** Whether `data` is for a real message, in which no sample value may stand. */
  isReal?: boolean;
  standing?: Standing;
  /** How far up an included file may lie. */
  workspace?: string;
  /** The text of a file that is open in the editor, saved or not. */
  openText?: (path: string) => string | undefined;
}

const TAG_OPENER = /\{[{%#]|\$\{/;
/** Ansible reads these settings from a template's first line. */
const ANSIBLE_HEADER = /^#jinja2:.*(?:\r\n?|\n)/;
const TIME_LIMIT_MS = 2000;
const PROMPTY_FORMATS = new Map(
  Object.entries<TemplateLanguage>({
    jinja2: 'jinja',
    mustache: 'mustache',
    handlebars: 'handlebars',
  }),
);

export class TemplateFile {
  readonly frontMatterEnd: number;
  /** After any line of Ansible's too. */
  readonly bodyStart: number;
  private readonly ansibleHeader?: string;
  readonly sampleFile?: string;
  /** The files that it has included so far. */
  readonly included: string[] = [];
  private readonly type: FileType;
  private readonly frontMatter?: { yaml: string; mapping: Record<string, unknown> };

  constructor(readonly request: TemplateRequest) {
    const { path, text, openText, standing } = request;
    const found = standing ? undefined : leadingFrontMatter(text);
    const yaml = found?.closed ? text.slice(found.body.start, found.body.end) : '';
    const mapping = yaml ? yamlMapping(yaml) : undefined;
    this.frontMatter = mapping && { yaml, mapping };
    this.frontMatterEnd = mapping && found ? found.end : Number(text.startsWith('\uFEFF'));
    this.ansibleHeader = ANSIBLE_HEADER.exec(text.slice(this.frontMatterEnd))?.[0];
    this.bodyStart = this.frontMatterEnd + (this.ansibleHeader?.length ?? 0);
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
      this.request.standing?.isCertain === true ||
      (this.request.settings.kind !== 'document' && TAG_OPENER.test(withoutCode(this.body)))
    );
  }

  /** Whether it is sure enough to be a template of ours for a fault to be reported with no sample values. */
  get isSurelyTemplate(): boolean {
    const { path, text, standing } = this.request;
    if (standing) return standing.isCertain || standing.isBody;
    return (
      this.isBody ||
      (this.type.format === 'template' &&
        holdsMarkdown(path, text) &&
        (this.isPrompty || (this.type.language ?? languageOf(this.body)) !== undefined))
    );
  }

  /** Whether it makes a request's JSON. */
  get isBody(): boolean {
    return this.request.standing?.isBody ?? (this.type.format === 'template' && isRequestTemplate(this.body));
  }

  get language(): TemplateLanguage {
    const { settings, standing } = this.request;
    const declared = PROMPTY_FORMATS.get(this.declaredFormat ?? '');
    const isPrograms = settings.sender !== 'chatmd' && settings.sender !== 'direct';
    const told = declared ?? this.type.language ?? (isPrograms && standing?.isCertain ? 'go' : languageOf(this.body));
    return told ?? (isPrograms ? 'go' : 'jinja');
  }

  get written(): Written {
    const { language, isBody, bodyStart: start } = this;
    const trimming = language === 'jinja' ? this.jinja : { trimBlocks: false, lstripBlocks: false };
    return { type: 'template', language, isBody, start, trimming };
  }

  /** The program whose functions it gets, if the sender names one. */
  get program(): Setup['program'] {
    const { sender } = this.request.settings;
    return sender === 'chatmd' || sender === 'direct' || this.language !== 'go' ? undefined : sender;
  }

  /** The text of a file that it names, if that is within reach. */
  readonly include = (name: string): string | undefined => {
    const { path, workspace } = this.request;
    const found = path === undefined ? undefined : findIncluded(name, path, workspace);
    if (found === undefined) return undefined;
    this.included.push(found);
    return this.readIfAble(found);
  };

  readIfAble(file: string): string | undefined {
    try {
      return this.read(file).replace(/^\uFEFF/, '');
    } catch {
      // A folder or an unreadable file is as good as none, and the note names it.
      return undefined;
    }
  }

  private readonly read = (file: string): string => {
    const { path, workspace, openText } = this.request;
    if (path !== undefined && leadsOutside(file, path, workspace))
      throw new InputError((say) => say('it is a link that leads out of the workspace', '它是指向工作区之外的链接'));
    return openText?.(file) ?? readSideFile(file);
  };

  /** From the weakest to the strongest. Throws an `InputError` for a sample file that cannot be used. */
  layers(): SampleValues[] {
    const { frontMatter, sampleFile, type, request } = this;
    if (request.isReal && request.data) return [request.data];
    const hasValues = frontMatter && ('sample' in frontMatter.mapping || 'inputs' in frontMatter.mapping);
    return [
      hasValues ? frontMatterValues(frontMatter.yaml, type.format === 'template' || type.kind === 'prompt') : undefined,
      sampleFile === undefined ? undefined : readSampleFile(sampleFile, this.read),
      request.data,
    ].filter((layer) => layer !== undefined);
  }

  /** Throws a `TemplateProblem`, whose range counts from `bodyStart`. */
  async parse(): Promise<Template> {
    const { declaredFormat: format, body } = this;
    if (format !== undefined && !PROMPTY_FORMATS.has(format))
      throw new CannotRender(`the format "${format}" is not supported`, `暂不支持“${format}”格式`);
    const parse = await parserOf(this.language);
    return inTime(() => parse(body, this.setup));
  }

  private get setup(): Setup {
    const { settings, standing } = this.request;
    const { language, program } = this;
    if (language === 'go')
      return { program, library: standing?.library, ...(program && !this.isBody && routeOf(settings)) };
    // Handlebars escapes unless it is told not to, which whoever makes Markdown with it does.
    const makesHtml = isDirect(settings) && settings.target === 'telegram' && settings.parseMode === 'HTML';
    if (language !== 'jinja') return { escapesHtml: makesHtml };
    const { trimBlocks, lstripBlocks, autoescape } = this.jinja;
    return { trimBlocks, lstripBlocks, escapesHtml: autoescape };
  }

  /** Ansible's own default is to trim blocks. */
  private get jinja(): Settings['jinja'] {
    const { jinja } = this.request.settings;
    if (this.ansibleHeader === undefined) return jinja;
    const flag = (name: string) =>
      new RegExp(`${name}\\s*:\\s*["']?(true|false)`, 'i').exec(this.ansibleHeader ?? '')?.[1]?.toLowerCase();
    return { ...jinja, trimBlocks: flag('trim_blocks') !== 'false', lstripBlocks: flag('lstrip_blocks') === 'true' };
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
