import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { selectedText } from '../../server/src/inputs/selection';

/** The selection stands between « and ». */
function select(marked, language) {
  const document = marked.replace(/[«»]/g, '');
  return {
    document,
    ...selectedText(document, { start: marked.indexOf('«'), end: marked.indexOf('»') - 1 }, language),
  };
}

test.each([
  ['json', String.raw`{"a": «"x\n\"y\" \u4f60\ud83d\ude00\/"»}`, 'x\n"y" 你😀/'],
  ['json', String.raw`{"a": "«x\ny»"}`, 'x\ny'],
  ['json', String.raw`{"a": "w «x\ny» z"}`, 'x\ny'],
  ['json', String.raw`«  "text": "a\\nb",»`, String.raw`a\nb`],
  ['javascript', String.raw`«const reply = 'it\'s\x21 \u{1F600}';»`, "it's! 😀"],
  ['javascript', String.raw`send(«"a\n" +` + '\n  "b"»)', 'a\nb'],
  ['javascript', '«`a \\`b\\` ${c}\nd`»', 'a `b` ${c}\nd'],
  ['python', String.raw`«("a\n"` + '\n f"\\U0001F600 \\d")»', 'a\n😀 \\d'],
  ['python', String.raw`«r"a\nb"»`, String.raw`a\nb`],
  ['python', String.raw`x = r"«a\nb»"`, String.raw`a\nb`],
  ['python', '    x = «"""\\\n    # A\n\n      "b"\n    """»', '# A\n\n  "b"\n'],
  ['go', '«`a\\n\nb`»', 'a\\n\nb'],
  ['rust', '«r#"a "b" \\n"#»', 'a "b" \\n'],
  ['csharp', '«@"a ""b"" \\n"»', 'a "b" \\n'],
  ['yaml', "a: «'it''s \\n'»", "it's \\n"],
  ['yaml', 'a: |\n  «# A\n\n    b»\nc: 1', '# A\n\n  b'],
  ['yaml', 'a: |\n«  "Quoted" \\n\n  b\n»', '"Quoted" \\n\nb\n'],
  ['markdown', '«"a\\n"»', '"a\\n"'],
  ['plaintext', '«"Hi," he said.\nC:\\new»', '"Hi," he said.\nC:\\new'],
])('%s: %j', (language, marked, text) => {
  expect(select(marked, language).text).toBe(text);
});

test.each([
  'a: |\n  one\n    two\n\n  three\n',
  'a: > # note\n  one\n  two\n\n  three\n    more\n  four\n',
  'a: "one\n  two\n\n  three\\n"',
])('agrees with a YAML parser on %j', (source) => {
  expect(select(`«${source}»`, 'yaml').text).toBe(parse(source).a);
});

test('maps both ways through the escapes', () => {
  const { document, text, toSource, fromSource } = select(String.raw`x = «"a\n\u4f60b"»`, 'python');
  const source = (start, end) => document.slice(...Object.values(toSource({ start, end })));
  expect(text).toBe('a\n你b');
  expect([source(0, 1), source(1, 3), source(0, 4)]).toEqual(['a', String.raw`\n\u4f60`, String.raw`a\n\u4f60b`]);
  expect(toSource({ start: 4, end: 4 }).start).toBe(document.length - 1);
  expect([0, document.indexOf('4f60'), document.indexOf('b'), 99].map(fromSource)).toEqual([0, 2, 3, 4]);
});
