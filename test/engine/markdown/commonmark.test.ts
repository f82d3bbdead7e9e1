import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { check, markdown } from '../../support/arbitraries';
import { open, structureByRemark, structureOf } from '../../support/structure';

const expectRemarks = (text) => {
  expect(structureOf(open(text))).toBe(structureByRemark(text));
};

const INLINE = [
  ...['*', '**', '***', '_', '__', '`', '``', '~', '~~', '~~', '\\', '[', ']', '[a](b)', '](', '!', '(', ')', '"', "'"],
  ...[' ', ' ', ' ', '\n', '  \n', 'a', 'word', '磨', '😀', '1', '。', '.', '-', '/', '&amp;'],
  ...['<', '>', '<b>', '</b>', '<!--', '-->', '<a b="', '<a:b>', '<?', '?>'],
  ...[' www.a.example', 'https://a.example', ' a@b.example'],
];

describe('with no intent rule on, the reader agrees with remark', () => {
  it('on blocks', () => check(fc.property(markdown([], 12), expectRemarks), 400));

  it('on the content of a paragraph', () => {
    const paragraph = fc
      .array(fc.constantFrom(...INLINE), { maxLength: 14, size: 'max' })
      .map((parts) => `w ${parts.join('')}`.replaceAll('\n', '\nw'));
    check(fc.property(paragraph, expectRemarks), 1500);
  });

  it.each([
    ['a list after indented code', '    code\n\n2. b\n'],
    ['a heading below a definition', '[a]: /b\nTitle\n---\n'],
    ['a table that interrupts a paragraph', 'one\ntwo\nthree\n|-|\nfour\n'],
    ['a header with an escaped pipe', 'a \\| b | c\n-|-\n\na \\\\| b | c\n-|-\n'],
    ['a header with empty cells', '| | a ||\n-|-|-\n\n| | a ||\n-|-\n'],
    ['a task whose text is on the next line', '- [x]\n done\n'],
    ['HTML that ends in the middle of plain lines', '<!--\na\nb -->\nc\nd\n---\n'],
    ['a declaration that ends at a bare >', '<!X\na\nb > c\nd\n---\n'],
    ['bold inside bold', '**a **b** c**'],
    ['a picture inside a link', '[![a](b)](c "d")'],
  ])('on %s', (_, text) => expectRemarks(text));
});
