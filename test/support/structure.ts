// The structure of a text in one line, as our reader finds it and as remark does.
import remarkGfm from 'remark-gfm';
import remarkParse from 'remark-parse';
import { unified } from 'unified';
import { Document } from '../../server/src/engine/markdown/document';
import { COMMON_MARK } from '../../server/src/engine/markdown/grammar';
import { descendants, isProse } from '../../server/src/engine/markdown/node';

export const open = (text, grammar = COMMON_MARK) => new Document(grammar, () => {}).update(text, 0);

// remark's second search for bare links, in decoded text, is no part of GFM and leaves no positions.
const parser = unified().use(remarkParse).use(remarkGfm, { singleTilde: false }).freeze();
parser.data().fromMarkdownExtensions = parser
  .data()
  .fromMarkdownExtensions.flat()
  .map((extension) => ({ ...extension, transforms: [] }));

// A long top-level list is divided among segments, so its items stand for it.
const BLOCK = /^(?:paragraph|heading|code|table|thematicBreak|definition|listItem|blockquote|footnoteDefinition|html)$/;
const INLINE = /^(?:emphasis|strong|delete|inlineCode|link|image)$/;

const lineOf = (text, offset) => text.slice(0, offset).split(/\r\n?|\n/).length;
const lastLine = (text, start, end) => lineOf(text, start + text.slice(start, end).replace(/[\s>]+$/, '').length);

function described(text, { type, url = '' }, start, end) {
  if (INLINE.test(type)) return `${type}@${start}-${end}${url}`;
  if (!BLOCK.test(type)) return type === 'tableRow' ? type : [];
  // remark misplaces the start of a heading below a definition, and the end of an item that ends in an open fence.
  return `${type} ${type === 'heading' ? '' : lineOf(text, start)}-${type === 'listItem' ? '' : lastLine(text, start, end)}`;
}

/** After an empty list item remark makes a block of each line of indented code, which shows the same as one. */
const joined = (nodes) => nodes.join(',').replace(/-\d+,code \d+(?=-)(?<=code \d+-\d+,code \d+)/g, '');

const flatten = (node) => [node, ...(node.type === 'image' ? [] : (node.children ?? [])).flatMap(flatten)];

export const structureByRemark = (text) =>
  joined(
    flatten(parser.parse(text)).flatMap((node, index, all) => {
      const { start, end } = node.position;
      // remark starts a task's paragraph after the box, which may be on the line before.
      const isTask = node.type === 'paragraph' && typeof all[index - 1]?.checked === 'boolean';
      return described(text, node, isTask ? text.lastIndexOf('[', start.offset - 3) : start.offset, end.offset);
    }),
  );

export function structureOf(document) {
  const { segments, offsets } = document.layout();
  return joined(
    segments.flatMap((segment, index) =>
      descendants(segment.blocks)
        .flatMap((block) => [block, ...(isProse(block) ? segment.inline(block).nodes.flatMap(flatten) : [])])
        .flatMap((node) => described(document.text, node, offsets[index] + node.start, offsets[index] + node.end)),
    ),
  );
}
