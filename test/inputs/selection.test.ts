import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { selectedText, stringAtCursor } from '../../server/src/inputs/selection';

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
  ['python', '    x = «"""\\\n    # A\n\n      "b"\n    """»', '    # A\n\n      "b"\n    '],
  ['python', 'x = «"""\n  a\n  """»\nsend(dedent(x))', '\na\n'],
  ['java', 'x = «"""\n  a\n  """»', '\na\n'],
  ['go', '«`a\\n\nb`»', 'a\\n\nb'],
  ['rust', '«r#"a "b" \\n"#»', 'a "b" \\n'],
  ['csharp', '«@"a ""b"" \\n"»', 'a "b" \\n'],
  ['yaml', "a: «'it''s \\n'»", "it's \\n"],
  ['yaml', 'a: |\n  «# A\n\n    b»\nc: 1', '# A\n\n  b'],
  ['yaml', 'a: |\n«  "Quoted" \\n\n  b\n»', '"Quoted" \\n\nb\n'],
  ['python', '«x = textwrap.dedent("""\n    # A\n    b\n""")»', '\n# A\nb\n'],
  ['typescript', '«const x: string = "a\\nb"; // note»', 'a\nb'],
  ['javascript', 'f("a «b" + c + "d» e")', 'a b{{ c }}d e'],
  ['shellscript', 'cat <<END\n«Say "hi"\nto "them"»\nEND', 'Say "hi"\nto "them"'],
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

/** The cursor stands at ‸. */
const atCursor = (marked, language) => stringAtCursor(marked.replace('‸', ''), marked.indexOf('‸'), language);

test.each([
  ['python', '# it\'s\nx = textwrap.dedent("""\\\n    # A\n\n    b‸ "c"\n    """).strip()', '# A\n\nb "c"\n'],
  ['python', 'x = text‸wrap.dedent("""\n    a\n    """)', '\na\n'],
  ['python', 'x‸ = (\n  "a\\n"  # one\n  f"{b}"\n)\ny = "c"', 'a\n{{ b }}'],
  ['python', 'x = "a‸"\n"""Documentation."""', 'a'],
  ['python', 'f"‸Hi {user["name"]}, {n:>{w}} {{x}}\\n"', 'Hi {{ user["name"] }}, {{ n:>{w} }} {x}\n'],
  ['python', '"‸Hi {name}".format(name=n) + ", ".join(all)', 'Hi {{ name }}{{ ", ".join(all) }}'],
  ['python', 'return user.name + "‸: " + str(a + b) + "!" if c else "d"', '{{ user.name }}: {{ str(a + b) }}!'],
  ['python', 'x = r"a\\"‸b"', 'a\\"b'],
  ['typescript', 'const x‸: string = "a\\nb";', 'a\nb'],
  ['typescript', 'x += "a" +\n  user?.names[0] +\n  \'‸b\'\nsend(x)', 'a{{ user?.names[0] }}b'],
  ['typescript', 'se‸nd("id", "The longer one")', 'The longer one'],
  ['typescript', 'const y = ok ? "ye‸s" : "no, never";', 'yes'],
  ['javascript', 'a.split(/[`"]/); // `\nb = `x ${c ? `y` : "z"} ‸${d}`', 'x {{ c ? \'y\' : "z" }} ${d}'],
  ['json', '{"secret": "s", "text": "a\\n‸b"}', 'a\nb'],
  ['json', '{\n  "te‸xt of the reply": "a",\n  "b": "longer"\n}', 'a'],
  ['go', 'x := "a" + name + `‸\\n`', 'a{{ name }}\\n'],
  ['rust', 'fn f<\'a>(x: &str) {\n  g(r#"a "‸b""#) }', 'a "b"'],
  ['csharp', 'var x = $"‸Hi {name}";', 'Hi {{ name }}'],
  ['php', '$x = \'a‸\' . $user->name . "\\n";', 'a{{ $user->name }}\n'],
  ['ruby', 'x = "‸Hi #{name}"', 'Hi {{ name }}'],
  ['yaml', "key: it's secret\ntext: |\n  # A\n\n  b‸: c\nother: d\n", '# A\n\nb: c\n'],
  ['yaml', 'a: |\n  one\nte‸xt: >-\n  b\n  c\n', 'b c\n'],
  ['yaml', 'a: b\n---\n- text: "x\\n‸y"\n', 'x\ny'],
  ['yaml', 'a: one‸\n  two\n', 'one two'],
])('at the cursor, in %s: %j', (language, marked, text) => {
  const string = atCursor(marked, language);
  expect(string.text).toBe(text);
  expect(stringAtCursor(marked.replace('‸', ''), string.own.start, language).text).toBe(text);
  expect(atCursor(marked.replaceAll('\n', '\r\n'), language).text.replaceAll('\r', '')).toBe(text);
});

test.each([
  ['python', 'a = "x"\nb = ‸1\nc = "y"'],
  ['python', '# a "‸quoted" word'],
  ['yaml', 'a: x\nb: ‸1\n'],
  ['markdown', 'A "‸quoted" word'],
])('finds no string at the cursor, in %s: %j', (language, marked) => {
  expect(atCursor(marked, language)).toBeUndefined();
});

test('maps both ways through the escapes', () => {
  const { document, text, toSource, fromSource } = select(String.raw`x = «"a\n\u4f60b"»`, 'python');
  const source = (start, end) => document.slice(...Object.values(toSource({ start, end })));
  expect(text).toBe('a\n你b');
  expect([source(0, 1), source(1, 3), source(0, 4)]).toEqual(['a', String.raw`\n\u4f60`, String.raw`a\n\u4f60b`]);
  expect(toSource({ start: 4, end: 4 }).start).toBe(document.length - 1);
  expect([0, document.indexOf('4f60'), document.indexOf('b'), 99].map(fromSource)).toEqual([0, 2, 3, 4]);
});
