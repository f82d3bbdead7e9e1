import { problem, quickFix, type Problem } from '../problem';
import { escaped, isSafe, type Syntax } from '../../senders/escapes';
import type { Post } from '../../senders/post';
import type { Sketch } from '../../senders/sketch';
import type { Tag } from '../../senders/tags';
import { covers, replacement } from '../../text/edits';
import type { Say } from '../../text/locale';
import type { Edit, Range } from '../../types';
import type { Rule } from '../rule';

const JSON_STRING = /"(?:\\.|[^"\\])*"/gs;
/** In Telegram's old Markdown, only its own closing sign means anything inside these, and nothing can be escaped. */
const OLD_ENTITY = /\\[_*`[]|```[^]*?```|([*_`])[^]*?\1|\[[^\]]*\](?:\([^)]*\))?/g;
const UNESCAPING = /\s*\|\s*(?:safe|safeHtml|unescaped)$|^(?:safeHtml|unescaped)\s+/;
const ASSIGNMENT = /^(?:set\s+|assign\s+)?(\$?\w+)\s*:?=\s*([^]*)$/;
const DEFINITION = /^(?:macro|set|capture)\s+(\w+)|^range\s+(\$\w+)\s*,\s*\$\w+\s*:=\s*\S*[Aa]lerts\b/;

/** A value, with the syntaxes that it is read in, the innermost first. `whole` takes in the quotes of a JSON string. */
interface Printed {
  tag: Tag;
  syntaxes: Syntax[];
  whole?: Range;
}

const rangesOf = (text: string, pattern: RegExp): Range[] =>
  Array.from(text.matchAll(pattern), ({ index, 0: found }) => ({ start: index, end: index + found.length }));

function inMessage(sketch: Sketch, { settings: { target, parseMode } }: Post): Printed[] {
  if (target !== 'telegram' || parseMode === 'none') return [];
  const entities = parseMode === 'Markdown' ? rangesOf(sketch.text, OLD_ENTITY) : [];
  return sketch
    .values()
    .flatMap(({ tag, at }) => (entities.some((entity) => covers(entity, at)) ? [] : { tag, syntaxes: [parseMode] }));
}

/** Outside a string, a value is meant to be JSON already. */
function inBody(sketch: Sketch): Printed[] {
  const { text } = sketch;
  const strings = rangesOf(text, JSON_STRING);
  const mode = /"parse_mode"\s*:\s*"(HTML|MarkdownV2)"/.exec(text)?.[1] as Syntax | undefined;
  return sketch.values().flatMap(({ tag, at }) => {
    const string = strings.find((each) => covers(each, at));
    const key = /"(\w+)"\s*:\s*$/.exec(text.slice(0, string?.start ?? at).slice(-40))?.[1];
    const markup = mode && (key === 'text' || key === 'caption') ? [mode] : [];
    if (!string) return { tag, syntaxes: markup };
    const whole = sketch.toSource(string);
    const isAlone = whole.start === tag.start - 1 && whole.end === tag.end + 1;
    return { tag, syntaxes: [...markup, 'json-string'], whole: isAlone ? whole : undefined };
  });
}

class Judge {
  /** What the template assigns to each name. A block or a macro is the template's own text. */
  private readonly assigned = new Map<string, string[]>();

  constructor(private readonly post: Post) {
    for (const tag of post.tags) {
      const content = this.contentOf(tag);
      const [, name, value = '""'] = (tag.role === 'silent' ? ASSIGNMENT.exec(content) : undefined) ?? [];
      const own = name ?? DEFINITION.exec(content)?.slice(1).find(Boolean);
      if (own) this.assigned.set(own, [...(this.assigned.get(own) ?? []), value]);
    }
  }

  problemOf({ tag, syntaxes, whole }: Printed, say: Say): Problem[] {
    const open = syntaxes.filter((syntax) => !this.isSafe(tag, syntax));
    const [first] = open;
    if (!first) return [];
    // The escape of the text must come before that of the JSON, and so cannot be added at the end.
    const edits =
      open.length === syntaxes.length || first === 'json-string' ? this.editsFor(tag, open, whole) : undefined;
    const fixes = edits ? [quickFix(say('Escape the value', '转义这个值'), ...edits)] : [];
    return [problem(tag, messageOf(first, say), ...fixes)];
  }

  private contentOf({ content }: Tag): string {
    return this.post.source.slice(content.start, content.end);
  }

  /** Whether the engine escapes for HTML unless it is told not to. */
  private get escapesHtml(): boolean {
    const { language, route, settings } = this.post;
    if (language === 'handlebars' || language === 'mustache') return true;
    return language === 'go' ? route.escapesHtml === true : language === 'jinja' && settings.jinja.autoescape;
  }

  private isSafe(tag: Tag, syntax: Syntax): boolean {
    const content = this.contentOf(tag);
    const isRaw = UNESCAPING.test(content) || content.startsWith('&') || this.post.source.startsWith('{{{', tag.start);
    if (syntax === 'HTML' && this.escapesHtml && !isRaw) return true;
    const values = this.assigned.get(/^\$?\w+(?=\(|$)/.exec(content)?.[0] ?? '') ?? [content];
    return values.every((value) => isSafe(value, syntax));
  }

  private editsFor(tag: Tag, syntaxes: Syntax[], whole: Range | undefined): Edit[] | undefined {
    const { source, language = 'jinja', settings } = this.post;
    if (source[tag.start] === '$') return undefined;
    const content = this.contentOf(tag);
    if (syntaxes.join() === 'HTML' && this.escapesHtml) {
      const isMustache = language === 'handlebars' || language === 'mustache';
      return [
        isMustache
          ? replacement(tag, `{{${content.replace(/^&\s*/, '')}}}`)
          : replacement(tag.content, content.replace(UNESCAPING, '')),
      ];
    }
    const text = syntaxes.reduce<string | undefined>(
      (expression, syntax) =>
        expression &&
        escaped(expression, whole && syntax === 'json-string' ? 'json' : syntax, language, settings.sender),
      content,
    );
    if (text === undefined) return undefined;
    if (!whole || !syntaxes.includes('json-string')) return [replacement(tag.content, text)];
    return [
      replacement(whole, source.slice(tag.start, tag.content.start) + text + source.slice(tag.content.end, tag.end)),
    ];
  }
}

function messageOf(syntax: Syntax, say: Say): string {
  if (syntax.startsWith('json'))
    return say(
      'This value is not escaped. A quote or a line break in it would break the JSON, and the message would be refused.',
      '这个值没有转义。其中一旦有引号或换行，JSON 就会无效，消息会被拒收。',
    );
  const signs = syntax === 'HTML' ? '"<"' : syntax === 'Markdown' ? '"_" / "*"' : '"." / "-" / "_"';
  return say(
    `This value is not escaped. One ${signs.replaceAll('/', 'or')} in it would make Telegram refuse the message.`,
    `这个值没有转义。其中一旦有 ${signs.replaceAll('/', '或')}，Telegram 就会拒收这条消息。`,
  );
}

export const unescapedValue: Rule<'unescaped-value'> = {
  id: 'unescaped-value',
  summary: "A template's value that could get the message refused.",
  severity: 'warning',
  scope: 'reply',
  check({ env: { say } }, { post }) {
    if (!post?.isTemplate) return [];
    const isBody = post.origin?.type === 'template' && post.origin.isBody;
    const all = post.sketches().flatMap((sketch) => (isBody ? inBody(sketch) : inMessage(sketch, post)));
    const judge = new Judge(post);
    return [...new Map(all.map((printed) => [printed.tag, printed])).values()].flatMap((printed) =>
      judge.problemOf(printed, say),
    );
  },
};
