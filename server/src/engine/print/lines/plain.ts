import { typedItem, type LineStyle } from './line-printer';

/** Nothing is markup, so nothing is escaped. Lowering has left no marks but bare links. */
export const plainStyle: LineStyle = {
  inline: (spans) => spans.reduce((all, { text, indent = '' }) => all + text + indent, ''),
  code: (code) => code,
  quote: { prefix: '> ' },
  item: typedItem,
};
