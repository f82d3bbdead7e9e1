// remark reads what is sent, for the receivers: a second opinion on what the engine's own reader and printer made.
import type { Root } from 'mdast';
import remarkGfm from 'remark-gfm';
import remarkParse from 'remark-parse';
import { unified } from 'unified';

/** A link, a table, a footnote, a task or strikethrough. GFM finds bare links in decoded text too. */
const MAY_HOLD_GFM = /[@~|]|:\/\/|www\.|:-|-:|\[[\^\sx]|\\[.:/]|&#?\w+;/i;

/** GFM tries every word as a bare link, so a text that can hold none of its syntax is spared it. */
const plain = unified().use(remarkParse).freeze();
// A single tilde is text, as in "3000~5000".
const withGfm = unified().use(remarkParse).use(remarkGfm, { singleTilde: false }).freeze();

export const remarkWhole = (text: string): Root => (MAY_HOLD_GFM.test(text) ? withGfm : plain).parse(text);
