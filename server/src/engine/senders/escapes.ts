// How each engine escapes a value, and whether a tag does so already. This goes by the shape of the tag.
import type { TemplateLanguage } from '../templates/language';
import type { SenderId } from './names';

/** Where a value is printed: in one of Telegram's syntaxes, as a JSON value, or inside a JSON string. */
export type Syntax = 'HTML' | 'MarkdownV2' | 'Markdown' | 'json' | 'json-string';

const SIGNS = { MarkdownV2: '\\_*[]()~`>#+-=|{}.!', Markdown: '_*`[' };
/** Go's patterns for them. Any ASCII sign may be escaped in MarkdownV2. A backtick would seem to open code. */
const PATTERNS = { MarkdownV2: '[[:punct:]]', Markdown: '[_*\\x60[]' };

/** text/template alone can take the quotes off a string only by position. */
const GO_UNQUOTED = 'slice $json 1 (len (slice $json 1))';

/** A function of the user's own is taken at its word. */
const ESCAPED: Record<Syntax, RegExp> = {
  HTML: /\|\s*e\b|escape|\b(?:html|urlquery|url_?encode|tojson)\b|&lt;/i,
  MarkdownV2: /escape|markdown|replace.*\\/is,
  Markdown: /escape|markdown|replace.*\\/is,
  json: /json|escape|\b(?:quote|js|dump)\b|%q/i,
  'json-string': /json|escape|\b(?:quote|js|dump|urlquery|url_?encode|b64enc)\b|%q|replace.*\\/is,
};

const STRING = /"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|`[^`]*`/g;
/** A count, or an alert's status: letters and digits alone. */
const PLAIN =
  /^len\s[^|]*$|\|\s*(?:len|length|count|size)$|^(?:for)?loop\.\w+$|^@index$|\.size$|^\$?\w*\.(?:Status|Fingerprint)(?:\s*\|\s*\w+)*$/;
/** A number or a time, which may hold "." and "-". */
const FIGURE =
  /\|\s*(?:int|float|round|abs|plus|minus|times|divided_by|filesizeformat)\b[^|]*$|\.(?:Format|strftime|isoformat)\b|\b(?:date\w*|timeformat|timestamp|GetCSTtime|since|humanize\w*|add1?|sub|mul|div)(?:\s|:|$)|\.(?:Starts|Ends)At\b/;
/** A placeholder for a number, after `%` or in Python's braces. */
const NUMBER_FIELD = /%[-+ #\d.]*[dieEfgGxX%]|\{\w*:[-+ #\d,.>]*[defgxX%]\}/g;
/** An expression that only fills a format in, without its strings and what is in its brackets. */
const FORMATTING = /^""\s*(?:[|.]\s*format|%\s*[\w.]*(?:\s*\|\s*\w+)*)$|^[^"]*\bprintf\s+""/;

function printsNumbers(expression: string): boolean {
  const format = expression.match(STRING)?.[0] ?? '';
  let outline = expression.replace(STRING, '""');
  for (let last; last !== outline;) [last, outline] = [outline, outline.replace(/\([^()]*\)|\[[^[\]]*\]/g, '')];
  return FORMATTING.test(outline) && !/[%{]/.test(format.replace(NUMBER_FIELD, ''));
}

/** Whether what `expression` prints cannot break `syntax`. */
export function isSafe(expression: string, syntax: Syntax): boolean {
  const code = expression.replace(STRING, '""');
  // In `"up" if a else "down"`, only the constants are printed.
  const isConstant = /^(?:""|\d+)(?:\s+if\s(?:(?!\selse\s)[^])*(?:\selse\s+"")?)?$/.test(code);
  if (
    isConstant ||
    (syntax === 'json-string' && expression === GO_UNQUOTED) ||
    PLAIN.test(code) ||
    (syntax !== 'MarkdownV2' && (FIGURE.test(expression) || printsNumbers(expression)))
  )
    return true;
  // A name such as `page.html` or `json_url` escapes nothing.
  const calls = expression.replace(/^[\w.]+(?=\s*(?:\||$))|[.$]\w+\b(?!\()/g, '');
  return ESCAPED[syntax].test(calls);
}

/** `expression`, escaped with what its engine has built in. Nothing where that has no such function. */
export function escaped(
  expression: string,
  syntax: Syntax,
  language: TemplateLanguage,
  sender: SenderId,
): string | undefined {
  if (language === 'go') return inGo(expression, syntax, sender);
  if (language === 'jinja') return inJinja(expression, syntax);
  return language === 'liquid' ? inLiquid(expression, syntax) : undefined;
}

function inGo(expression: string, syntax: Syntax, sender: SenderId): string | undefined {
  if (syntax === 'HTML') return `${expression} | html`;
  const isText = /^[$\w.]*(?:Labels|Annotations)\.\w+$|^[$\w.]*URL$/.test(expression);
  const text = isText ? expression : `${expression} | print`;
  if (syntax === 'json') return `${text} | printf "%q"`;
  if (syntax === 'json-string') return `$json := ${text} | printf "%q" }}{{ ${GO_UNQUOTED}`;
  return sender === 'direct' ? undefined : `${text} | reReplaceAll "${PATTERNS[syntax]}" "\\\\$0"`;
}

function inJinja(expression: string, syntax: Syntax): string {
  // A filter binds more tightly than any operator.
  const outline = expression.replace(STRING, '').replace(/\([^()]*\)|\[[^[\]]*\]/g, '');
  const value = /^[\p{L}\p{N}_.]*(?:\s*\|\s*\w+)*$/u.test(outline) ? expression : `(${expression})`;
  if (syntax === 'HTML') return `${value} | e`;
  if (syntax === 'json') return `${value} | string | tojson`;
  if (syntax === 'json-string') return `(${value} | string | tojson)[1:-1]`;
  return value + replacements(syntax, (sign, by) => ` | replace(${sign}, ${by})`);
}

function inLiquid(expression: string, syntax: Syntax): string {
  if (syntax === 'HTML') return `${expression} | escape`;
  const json = `${expression} | append: '' | json`;
  if (syntax === 'json') return json;
  if (syntax === 'json-string') return `${json} | remove_first: '"' | remove_last: '"'`;
  return expression + replacements(syntax, (sign, by) => ` | replace: ${sign}, ${by}`);
}

function replacements(syntax: keyof typeof SIGNS, write: (sign: string, by: string) => string): string {
  const quoted = (text: string) => JSON.stringify(text).replace('`', '\\u0060');
  return Array.from(SIGNS[syntax], (sign) => write(quoted(sign), quoted(`\\${sign}`))).join('');
}
