import { describe, expect, it } from 'vitest';
import { Analysis } from '../../../server/src/engine/analysis';
import { applyEdits } from '../../../server/src/engine/text/edits';
import { resolveSettings } from '../../../server/src/engine/options/settings';
import { textsOf } from '../../support/replies';

const split = (text, chunking = {}) => textsOf(text, { target: 'markdown', chunking });
const analyse = (text, options) => new Analysis(resolveSettings(options)).update(text);

describe('markdown mode', () => {
  it.each([
    [' a \r\n<nl>\r\n\r\n b [MSG][MSG]', ['a', 'b']],
    ['a[MSG]\n\n    code\n', ['a', '    code']],
    ['a[MSG]\n  - b\n  - c', ['a', '  - b\n  - c']],
    ['a[MSG]\u3000[MSG]b', ['a', 'b']],
    ['```js\na()\n```[MSG]b', ['```js\na()\n```', 'b']],
  ])('trims the pieces of %j', (text, expected) => expect(split(text)).toEqual(expected));

  it('prefers the longer of two markers', () => {
    expect(split('a<<>>b<>c', { markers: ['<>', '<<>>'] })).toEqual(['a', 'b', 'c']);
  });

  it('joins a small piece to the one before, and a small first one to the next', () => {
    expect(split('a[MSG]first[MSG]b[MSG]second', { minChunkSize: 5 })).toEqual(['a\n\nfirst\n\nb', 'second']);
  });
});

describe('literal mode', () => {
  const literal = (text, minChunkSize) => split(text, { mode: 'literal', minChunkSize });

  it('merges only while the joined length stays under the minimum', () => {
    expect(literal('ab[MSG]cd[MSG]ef', 7)).toEqual(['ab\n\ncd', 'ef']);
    expect(literal('ab[MSG]cd', 6)).toEqual(['ab', 'cd']);
  });

  it('cuts in code and in tags, and trims indentation too', () => {
    expect(literal('`a[MSG]b` {{ c<nl>d }}[MSG]\n    e', 0)).toEqual(['`a', 'b` {{ c', 'd }}', 'e']);
  });

  it('reads merged pieces as one text', () => {
    expect(textsOf('```\n*a*[MSG]b\n```', { chunking: { mode: 'literal' } })).toEqual(['> \\*a\\*\n>\n> b']);
  });

  it('sends a text of nothing but markers as it was', () => {
    expect(literal('[MSG] [MSG]', 0)).toEqual(['[MSG] [MSG]']);
  });
});

it('the plan says what each marker does, and which message follows it', () => {
  const { splits } = analyse('[MSG]first[MSG]b[MSG][MSG]second[MSG]', { chunking: { minChunkSize: 5 } }).plan();
  expect(splits.map(({ kind, next }) => [kind, next])).toEqual([
    ['empty', 0],
    ['merged', 0],
    ['marker', 1],
    ['empty', 1],
    ['empty', 2],
  ]);
});

it.each(['markdown', 'literal'])('sanitizing in place keeps markers and front matter in %s mode', (mode) => {
  const analysis = analyse('---\na: b\n---\n# T\n`c`\nd\n[MSG]\n• e\n', { frontMatter: true, chunking: { mode } });
  expect(applyEdits(analysis.text, analysis.sanitized())).toBe('---\na: b\n---\n# T\n\nc  \nd\n[MSG]\n- e\n');
});

it('an ignore comment adds nothing to the size of a piece', () => {
  const text = 'Hi.\n\n<!-- chatmd-disable-next-line merged-message -->\nDone.[MSG]It arrives on Friday morning.';
  expect(textsOf(text, { chunking: { minChunkSize: 20 } })).toHaveLength(1);
});
