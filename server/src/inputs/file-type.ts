import { basename } from 'node:path';
import { leadingFrontMatter, type Kind, type Options, type TemplateLanguage } from '../engine/service';
import {
  JINJA_EXTENSIONS,
  LOG_EXTENSIONS,
  MARKDOWN_EXTENSIONS,
  TABLE_EXTENSIONS,
  TEMPLATE_EXTENSIONS,
  YAML_EXTENSIONS,
} from './extensions';
import type { Container } from './logs/settings';
import { isNamedAsCode, looksLikeCode } from './source-code';
import { isChatTemplate } from './templates/recognise';

export interface FileType {
  /** `other` is any name that we do not know, and a text without a name. When asked to, we read it as Markdown. */
  format: 'markdown' | 'template' | 'log' | 'other';
  kind: Kind;
  /** Absent where the name does not tell. */
  language?: TemplateLanguage;
  /** Of a `log`, which is any file whose texts stand inside another syntax. Absent for JSON. */
  container?: Container;
  /** A model wrote the text, so it sets no option and has no front matter, as in the library. */
  isFromModel?: boolean;
  isMdx?: boolean;
}

/** What VS Code takes for a prompt, and Cursor's rules. `.pre-commit-hooks.yaml` has the same list. */
const PROMPT =
  /\.(?:prompt|instructions|agent|chatmode)\.md$|\.mdc$|\/(?:skill|copilot-instructions)\.md$|\/\.(?:github|claude)\/agents\/(?!readme\.md)[^/]+\.md$|\/\.claude\/rules\/.+\.md$/i;
const REPLY = '.chat.md';

const LANGUAGES = new Map<string, TemplateLanguage>([
  ...JINJA_EXTENSIONS.map((extension) => [extension, 'jinja'] as const),
  ['hbs', 'handlebars'],
  ['handlebars', 'handlebars'],
  ['mustache', 'mustache'],
  ['liquid', 'liquid'],
  ['gotmpl', 'go'],
]);

export const LOG_TYPE: FileType = { format: 'log', kind: 'reply' };

export const MODEL_TYPE: FileType = { format: 'other', kind: 'reply', isFromModel: true };

const extensionOf = (name: string): string => /\.([^.]*)$/.exec(name)?.[1] ?? '';

/** In lower case. `output` is what a template makes: `notice.md` for `notice.md.j2`. */
function nameParts(path = ''): { name: string; extension: string; output?: string } {
  const name = basename(path).toLowerCase();
  const extension = extensionOf(name);
  return {
    name,
    extension,
    output: TEMPLATE_EXTENSIONS.includes(extension) ? name.slice(0, -extension.length - 1) : undefined,
  };
}

export function classify(path = ''): FileType {
  const { name, extension, output } = nameParts(path);
  if (output !== undefined) {
    const language = LANGUAGES.get(extension);
    return { format: 'template', kind: output.endsWith(REPLY) ? 'reply' : 'prompt', language };
  }
  if (LOG_EXTENSIONS.includes(extension)) return LOG_TYPE;
  if (TABLE_EXTENSIONS.includes(extension)) return { ...LOG_TYPE, container: 'table' };
  if (YAML_EXTENSIONS.includes(extension)) return { format: 'log', kind: 'prompt', container: 'yaml' };
  if (!MARKDOWN_EXTENSIONS.includes(extension)) return { format: 'other', kind: 'document' };
  if (extension === 'mdx') return { format: 'markdown', kind: 'document', isMdx: true };
  const isPrompt = PROMPT.test(`/${path.replaceAll('\\', '/')}`);
  return { format: 'markdown', kind: name.endsWith(REPLY) ? 'reply' : isPrompt ? 'prompt' : 'document' };
}

/** Whether a search of a folder takes this file. Few tables and YAML files hold a bot's texts, so those must be named. */
export function isSought(path: string): boolean {
  const { format, container } = classify(path);
  return format !== 'other' && container === undefined;
}

/** The options that follow from a file's type, under every other layer. */
export function defaultsOf({ format, kind, container, isFromModel }: FileType): Options {
  const holdsTemplates = format === 'template' || container === 'yaml';
  return { kind, frontMatter: format !== 'log' && !isFromModel, tags: holdsTemplates ? 'multiline' : 'inline' };
}

const bodyOf = (text: string): string => text.slice(leadingFrontMatter(text)?.end ?? 0) || text;

/** False for a template of something else, such as `nginx.conf.j2` or a Helm chart's, where we stay quiet. */
export function holdsMarkdown(path: string | undefined, text: string): boolean {
  const { extension, output } = nameParts(path);
  if (output === undefined || extension === 'prompty' || MARKDOWN_EXTENSIONS.includes(extensionOf(output))) return true;
  if (isNamedAsOther(path)) return mayBeRequest(path) && isChatTemplate(text);
  return !looksLikeCode(bodyOf(text)) || isChatTemplate(text);
}

/** A template of JSON may be the body of a request to a chat. */
export const mayBeRequest = (path: string | undefined): boolean => nameParts(path).output?.endsWith('.json') === true;

/** Whether a template's name alone says that it makes something else than Markdown. */
export function isNamedAsOther(path: string | undefined): boolean {
  const { extension, output } = nameParts(path);
  return output !== undefined && extension !== 'prompty' && isNamedAsCode(output);
}

const PROSE_EXTENSIONS = ['txt', 'text', 'log', 'out', 'qmd', 'rmd', 'mdwn', 'mkdn', 'prompt', 'chat'];

/** What a file of the format `other` holds. A text without a name is what its user says: prose. */
export function natureOf(path: string | undefined, text: string): 'prose' | 'code' | 'unknown' {
  const { name, extension } = nameParts(path);
  if (isNamedAsCode(name)) return 'code';
  if (path === undefined || PROSE_EXTENSIONS.includes(extension)) return 'prose';
  if (looksLikeCode(bodyOf(text))) return 'code';
  return extension === '' ? 'prose' : 'unknown';
}
