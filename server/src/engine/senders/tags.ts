// What each tag of a template does, told from its keyword. No engine is needed for that.
import { findTags, MAX_TAG_LENGTH, type TagMode } from '../markdown/tags';
import type { TemplateLanguage } from '../templates/language';
import { overlaps } from '../text/edits';
import type { Range } from '../types';

/** `text` prints more of the template. `define` opens a block that is printed elsewhere, and `comment` one that never is. */
type Role = 'value' | 'text' | 'open' | 'define' | 'comment' | 'else' | 'close' | 'silent';

export interface Tag extends Range {
  role: Role;
  /** Without the braces, the trim marks and the spaces inside them. */
  content: Range;
}

type Roles = [Role, RegExp][];

const GO: Roles = [
  ['define', /^define\b/],
  ['open', /^(?:if|range|with|block)\b/],
  ['else', /^else\b/],
  ['close', /^end$/],
  ['text', /^template\b/],
  ['silent', /^(?:\/\*|break$|continue$|\$\w*\s*:?=)/],
];
const MUSTACHE: Roles = [
  ['else', /^(?:else\b|\^$)/],
  ['open', /^[#^]/],
  ['close', /^\//],
  ['text', /^>/],
  ['silent', /^[!=]/],
];
/** Of Jinja's and Liquid's `{% … %}`. */
const STATEMENTS: Roles = [
  ['define', /^(?:macro\b|capture\b|set\s+\w+$)/],
  ['comment', /^comment$/],
  ['open', /^(?:if|unless|case|for|tablerow|block|call|filter|with|raw|autoescape)\b/],
  ['else', /^(?:else|elif|elsif|when)\b/],
  ['close', /^end/],
  ['text', /^(?:include|render|echo|cycle)\b/],
  ['silent', /^/],
];
const IN_BRACES: Partial<Record<TemplateLanguage, Roles>> = { go: GO, handlebars: MUSTACHE, mustache: MUSTACHE };

const GO_COMMENT = new RegExp(String.raw`(?<=\{\{(?:- )?/\*)(?:(?!/\*)[^]){0,${MAX_TAG_LENGTH}}?(?=\*/)`, 'g');
const RAW = /(?<=\{%-?\s{0,9}raw\s{0,9}-?%\})[^]*?(?=\{%-?\s*endraw|$)/g;
const OPENER = /^(?:\{\{\{?|\{[%#]|\$\{)[-+~]?\s*/;
const CLOSER = /(?<!\s)\s*[-+~]?(?:\}\}\}?|[%#]\}|\})$/;

/** Without a `language`, every tag is a value, as the placeholders in a rendering are. */
export function tagsOf(text: string, mode: TagMode, language?: TemplateLanguage): Tag[] {
  // A comment may hold other tags.
  const source = language === 'go' ? text.replace(GO_COMMENT, (comment) => ' '.repeat(comment.length)) : text;
  const raw = Array.from(source.includes('endraw') ? source.matchAll(RAW) : [], ({ index, 0: text }) => ({
    start: index,
    end: index + text.length,
  }));
  return findTags(source, mode)
    .filter((tag) => !raw.some((text) => overlaps(text, tag)))
    .map(({ start, end }) => {
      const written = source.slice(start, end);
      const from = OPENER.exec(written)?.[0].length ?? 0;
      const content = written.slice(from).replace(CLOSER, '');
      const roles = !language ? [] : written.startsWith('{%') ? STATEMENTS : (IN_BRACES[language] ?? []);
      const isComment = language && written.startsWith('{#');
      const role = isComment ? 'silent' : (roles.find(([, keyword]) => keyword.test(content))?.[0] ?? 'value');
      return { start, end, role, content: { start: start + from, end: start + from + content.length } };
    });
}

export const opensBlock = ({ role }: Tag): boolean => role === 'open' || role === 'define' || role === 'comment';

export const prints = ({ role }: Tag): boolean => role === 'value' || role === 'text';

/** Whether every block that opens or closes among `tags` does both. */
export function isBalanced(tags: Tag[]): boolean {
  let depth = 0;
  for (const tag of tags) {
    if (opensBlock(tag)) depth++;
    else if ((tag.role === 'else' || tag.role === 'close') && depth === 0) return false;
    else if (tag.role === 'close') depth--;
  }
  return depth === 0;
}
