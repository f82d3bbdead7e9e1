// Finds what MDX adds to Markdown: imports and exports, JSX tags and expressions.
import type { Range } from '../../engine/service';

export interface MdxPart extends Range {
  type: 'esm' | 'open' | 'close' | 'empty' | 'expression' | 'code';
}

const ESM = /^(?:import|export)[ \t{*]/;
const FENCE = /^[ \t>]*(?:(?:[-*+]|\d+[.)])[ \t]+)*(`{3,}(?!.*`)|~{3,})/;
const TAG_START = /<\/?(?:[\p{L}_$][\p{L}\p{N}_$.:-]*(?=[\s/>{])|(?=>))/uy;
const CODE_SPAN = /(`+)(?!`)(?:(?![\r\n][ \t]*(?:[\r\n]|```|~~~))[^])*?(?<!`)\1(?!`)|`+/y;
const MATH = /\$\$(?:(?!\n[ \t\r]*\n)[^])*?\$\$/y;
const LINE = /.*/y;
/** An apostrophe in the text of JSX opens no string, so a string must end on its line. */
const SCRIPT_TOKEN =
  /(?<![\p{L}\p{N}])(?:"(?:\\.|[^"\\\r\n])*"|'(?:\\.|[^'\\\r\n])*')|`(?:\\[^]|[^`\\])*`|\/\*[^]*?(?:\*\/|$)|(?<![^\s{(,;])\/\/.*|[{}()[\]]|(?:\r\n|\r(?!\n)|\n)[ \t]*(?=[\r\n])/gu;
const TAG_TOKEN = /"[^"]*"|'[^']*'|[{<>]/g;
/** Each opener that is never closed costs a search to the end. MDX refuses a file with even one. */
const MAX_UNCLOSED = 20;

function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

/** The parts of `text` after `from`, in order. Fenced code is among them, since it hides the others. */
export function mdxParts(text: string, from: number): MdxPart[] {
  const parts: MdxPart[] = [];
  const starts = /^.|[\\`<{$]/gm;
  let unclosed = 0;
  for (let at = from, found; unclosed < MAX_UNCLOSED && (found = matchAt(starts, text, at));) {
    const start = found.index;
    const isLineStart = start === from || /[\r\n]/.test(text.charAt(start - 1));
    const part = (isLineStart ? blockAt(text, start, from) : undefined) ?? inlineAt(text, start);
    if (part?.end === Infinity) unclosed++;
    else if (part) parts.push(part);
    at = part && part.end !== Infinity ? part.end : start + literalLength(text, start);
  }
  return parts;
}

function blockAt(text: string, start: number, from: number): MdxPart | undefined {
  const line = matchAt(LINE, text, start)?.[0] ?? '';
  const fence = FENCE.exec(line)?.[1];
  if (fence) {
    const closer = matchAt(new RegExp(`^[ \\t>]*${fence}+[ \\t]*$`, 'gm'), text, start + line.length);
    return { type: 'code', start, end: closer ? closer.index + closer[0].length : text.length };
  }
  if (!ESM.test(line) || !startsBlock(text, start, from)) return undefined;
  return { type: 'esm', start, end: Math.min(scriptEnd(text, start, 'block'), text.length) };
}

/** "import" in the middle of a paragraph is a word. */
function startsBlock(text: string, start: number, from: number): boolean {
  const above =
    text
      .slice(Math.max(from, start - 1000), start)
      .split(/\r\n?|\n/)
      .at(-2) ?? '';
  return /^\s*$|^#|>\s*$/.test(above);
}

function inlineAt(text: string, start: number): MdxPart | undefined {
  if (text[start] === '{') return { type: 'expression', start, end: scriptEnd(text, start, 'bracket') };
  const opener = matchAt(TAG_START, text, start)?.[0];
  const end = opener && tagEnd(text, start + opener.length);
  if (!end) return undefined;
  return { type: opener.startsWith('</') ? 'close' : text[end - 2] === '/' ? 'empty' : 'open', start, end };
}

/** An escape, a code span and a formula hide what is in them. */
const literalLength = (text: string, at: number): number =>
  text[at] === '\\' ? 2 : ((matchAt(CODE_SPAN, text, at) ?? matchAt(MATH, text, at))?.[0].length ?? 1);

/** JavaScript ends where its first bracket closes, or as a block at an empty line outside all brackets. */
function scriptEnd(text: string, start: number, endsWith: 'bracket' | 'block'): number {
  let depth = 0;
  for (let at = start, token; (token = matchAt(SCRIPT_TOKEN, text, at));) {
    const [source] = token;
    at = token.index + source.length;
    // The text of JSX may hold a lone ")", but never a lone "}".
    if (source === '{' || (endsWith === 'block' && /^[([]$/.test(source))) depth++;
    else if (source === '}' || (endsWith === 'block' && /^[)\]]$/.test(source))) depth--;
    if (depth > 0) continue;
    if (endsWith === 'bracket') return at;
    if (/^[\r\n]/.test(source)) return token.index;
  }
  return Infinity;
}

function tagEnd(text: string, from: number): number | undefined {
  for (let at = from, token; at < text.length && (token = matchAt(TAG_TOKEN, text, at));) {
    if (token[0] === '<') return undefined;
    at = token[0] === '{' ? scriptEnd(text, token.index, 'bracket') : token.index + token[0].length;
    if (token[0] === '>') return at;
  }
  return Infinity;
}
