// Tells unfenced code from prose, a line at a time. The keywords are those of the languages' grammars.
import { linesOf } from '../../text/lines';

/**
 * `code` is hardly anything else. `comment` and `neutral` are code among code.
 * `prose` reads as sentences or holds Markdown's own markup.
 */
export type LineKind = 'code' | 'comment' | 'neutral' | 'prose';

/** Enough to judge a line by, and it keeps the patterns below linear. */
const SAMPLE = 160;

const COMMENT = /^(?:#(?: |$|[A-Z][a-z]+ )|\/\/|\/\*|\*\/|-- |% |"""|'''|<!--(?! ?chatmd-))/;

const anyOf = (patterns: Record<string, RegExp>): RegExp =>
  new RegExp(
    Object.values(patterns)
      .map(({ source }) => source)
      .join('|'),
  );

/** These hold even on a line of many words. */
const CERTAIN = anyOf({
  element: /^(?!.*<\/?(?:font|br)\b)<[/!?]?[a-zA-Z][\w-]*(?=[\s/>]).*>$/,
  directive: /^#(?:!\/|(?:include|import) ?[<"]|(?:define|ifn?def|pragma|undef) \w|endif\b|\[\w)/,
  http: /^(?:GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS) (?:\/|https?:)\S*(?: HTTP\/[\d.]+)?$|^HTTP\/[\d.]+ \d{3}\b/,
  import: /^(?:import [\w.]+(?: as \w+| [\d.]+|(?:, [\w.]+)*);?$|import .* from ['"]|from [\w.]+ import [\w(*])/,
  pythonDefinition: /^(?:async )?def \w+\(|^class \w+(?:\(.*\))?:$/,
  pythonBlock: /^(?:if|elif|while|for|with|except)\b.*(?:[=<>(_[]|\bin \w+:$)(?:.*:)?$(?<=:)/,
  declaration:
    /^(?:public|private|protected|static|const|let|var|val|func|fn|function|package|using|namespace|return)\b.*[;{]$/,
  sql: /^(?:SELECT|FROM|WHERE|INSERT INTO|UPDATE|DELETE FROM|(?:CREATE|ALTER|DROP) [A-Z]+|(?:GROUP|ORDER) BY|(?:[A-Z]+ )?JOIN)\b(?=.*[a-z*])[^。]*[^.。]$/,
  command: /^(?:\$ [a-z./]|\.\/\w|[a-z][\w.-]*(?: [\w./:=@-]+){0,3} --?[a-zA-Z])(?!.*[a-z]\.$)/,
});

/** These hold on a line that does not read as a sentence. Its strings are empty by then. */
const LIKELY = anyOf({
  yamlKey: /^[a-z][\w./-]*:$|^[a-z]+[A-Z_./-][\w./-]*: \S|^kind: [A-Z]\w+$/,
  cssRule: /^[^{}]+ \{ .*; \}$/,
  flag: /^--?[a-zA-Z][\w-]*(?:[ =]|$)/,
  withPath: /^[a-z][\w.-]*(?: [\w=-]+){0,3} (?:[.~]?\/\w|\w+[/=]\S|\S+ (?:\||&&|>>?) \S)/,
  continuation: / \\$/,
  brackets: /^[[\]{}();,]+$|^[})\]]+[;,]?(?: (?:else|catch|finally|while)\b.*)?$/,
  openerOrSemicolon: /(?:[{(]|(?<!\\)\[|[\w)\]"'+-];)$/,
  json: /^"" ?: ?\S|^[{[] ?(?:""|\{|\[(?![^\d\s"[{(-]))/,
  assignment:
    /^(?:(?:const|let|var|val|local|export) )?[a-zA-Z_$][\w$.]*(?:\[.*\])?(?:, ?\w+)* ?(?:[-+*/|:]?=|<-(?= ))(?!=) ?\S/,
  call: /^(?:await |new |return |raise |print )?[a-zA-Z_$][\w$.:]*\(.*\)[;,]?$/,
  keyword: /^(?:else|try|finally|except):$|^(?:fi|done|esac|end;?)$|^function [^.]*\)$|; (?:then|do)$/,
  decorator: /^@\w+(?:[.(].*)?$(?<=[a-z)])(?<=[.(].*)/,
});

const STRING_OR_COMMENT = /"(?:\\.|[^"\\])*"|(?<!\w)'(?:\\.|[^'\\])*'|\s(?:\/\/|#|--|%|\/\*)\s.*/g;
const WORDS = /(?:(?<![^\s(])\p{L}{2,}[,.]? ){4}\p{L}|[\u3000-\u303f\uff01-\uff1f]|\p{sc=Han}{4}/u;
const BULLETED_WORDS = /^- (?:\p{Lu}\p{Ll}+ \p{L}+ |\p{sc=Han}{2})/u;
const MARKUP = /(?<![\w*)])\*\*[^\s*][^*]*\*\*(?![a-z\d])|\]\(https?:|^#{2,6} |^[•◦‣⁃]|`[^`]+`|\\[([]|\$\$|\\[a-z]+\{/i;
/** No program spells a character as Markdown does, or an operator as a textbook does. */
const TEXTBOOK = /&(?:amp|lt|gt|nbsp|copy|quot|#\d+);|[×÷−≈≠≤≥√∑∫²³]|\$[^$]+\$(?![\w{(])/;

/** Without its strings and its closing comment. */
export function bareLine(line: string): string {
  const whole = line.trim();
  const text = whole.length > 2 * SAMPLE ? whole.slice(0, SAMPLE) + whole.slice(-SAMPLE) : whole;
  return text.replace(STRING_OR_COMMENT, (match) => (/^\s/.test(match) ? '' : '""')).trimEnd();
}

export function kindOfLine(line: string): LineKind {
  if (COMMENT.test(line.trimStart())) return 'comment';
  const bare = bareLine(line);
  if (CERTAIN.test(bare)) return 'code';
  if (MARKUP.test(bare) || WORDS.test(bare) || BULLETED_WORDS.test(bare)) return 'prose';
  if (TEXTBOOK.test(bare)) return 'neutral';
  if (/[\p{L})][.!?]$/u.test(bare) && bare.includes(' ')) return 'prose';
  return LIKELY.test(bare) ? 'code' : 'neutral';
}

/** Whether a paragraph is the end of a program rather than a title or sentences. */
export function looksLikeCode(paragraph: string): boolean {
  if (/[\r\n][ \t]*(?:\*\/|[})\]]+;?)$/.test(paragraph.slice(-40))) return true;
  const kinds = linesOf(paragraph).map((line) => kindOfLine(line.text));
  const count = (kind: LineKind) => kinds.filter((each) => each === kind).length;
  return count('code') > count('prose') && kinds.at(-1) !== 'prose';
}
