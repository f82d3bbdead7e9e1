import { codeLinesOf, fenceOf } from '../markdown/code';
import type { Node } from '../markdown/node';
import { linesOf } from '../text/lines';
import { spansOfLines } from './spans';
import type { Leaf } from './tree';

const NAME = String.raw`[\w+#.-]{1,24}`;
/** What site generators define. Any other `key=value` may be the first line of the code, as `DRY_RUN=1` is. */
const KEY =
  'title|file(?:name)?|name|caption|label|id|class|lang|highlight|hl_lines|linenums|lines|start(?:Line|From)?|showLineNumbers|frame|wrap';
const ATTRIBUTE = String.raw`(?:${KEY})=(?:"[^"]*"|'[^']*'|\{[^{}]*\}|[^\s(]+)|\{[\d\s,-]+\}|\[[\w./-]+\]|showLineNumbers|linenums|copy`;
/** `js`, `js:src/a.js`, `js title="a.js" {1,3}`, `rust,ignore`, and Pandoc's `{.js}`. */
const LANGUAGE = new RegExp(
  String.raw`^(?:(${NAME})(?:[:,/][\w./,-]+)?(?:\{[\d,-]+\})?(?:\s+(?:${ATTRIBUTE}))*|\{\.?(${NAME})(?:[\s,][^{}:]*)?\})$`,
);
/** In `sh DRY_RUN=1` the language is no part of the command, as `make` would be. */
const SHELL = /^(?:(?:ba|z)?sh|shell|console) +(?=\w+=)/;
const MAX_INFO_LENGTH = 500;

/** The lines of a block of code. Text on the opening fence that is no language is the first of them. */
export function readCode(text: string, block: Node): Pick<Leaf, 'spans' | 'fence'> {
  // The code of an HTML element has no source line for line.
  if (block.value !== undefined)
    return {
      spans: spansOfLines(linesOf(block.value).map((line) => ({ ...line, start: block.start, end: block.end }))),
    };
  const lines = codeLinesOf(text, block);
  const fence = fenceOf(text, block);
  if (!fence) return { spans: spansOfLines(lines) };

  const { run, info, opening, closing } = fence;
  const match = lines.length > 0 && info.length <= MAX_INFO_LENGTH ? LANGUAGE.exec(info) : null;
  const language = match?.[1] ?? match?.[2] ?? '';
  const isText = info !== '' && language === '';
  const end = opening.start + opening.text.indexOf(info, run.length) + info.length;
  const firstLine = info.replace(SHELL, '');
  if (isText) lines.unshift({ start: end - firstLine.length, end, text: firstLine });
  const written = isText ? '' : opening.text.slice(run.length);
  return { spans: spansOfLines(lines), fence: { run, info: written, language, closed: closing !== undefined } };
}
