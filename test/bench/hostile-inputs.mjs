// Inputs that stall or crash plain remark, or that strain a scanner of our own. Each takes a size in characters.
const times = (unit) => (size) => unit.repeat(Math.ceil(size / unit.length));
const numbered = (line) => (size) => {
  let text = '';
  for (let index = 0; text.length < size; index++) text += line(index);
  return text;
};
const after = (head, rest) => (size) => head + rest(size);
const nested = (open, close) => (size) => open.repeat(size / 2 / open.length) + close.repeat(size / 2 / close.length);

export const HOSTILE_INPUTS = {
  'nested quotes': { size: 6000, text: times('>') },
  'nested lists on a line': { size: 10_000, text: (size) => `${times('- ')(size)}a` },
  'lists nested 99 deep': { size: 20_000, text: times(`${'- '.repeat(99)}a\n`) },
  'lists nested by indentation': { size: 100_000, text: numbered((n) => `${'  '.repeat(n)}- a\n`) },
  'one item with many children': {
    size: 100_000,
    text: after(
      '- a\n',
      numbered((n) => `  - child ${n}\n`),
    ),
  },
  'long quote': { size: 100_000, text: numbered((n) => `> line ${n}\n>\n`) },
  table: {
    size: 100_000,
    text: after(
      '| a | b | c |\n|---|---|---|\n',
      numbered((n) => `| row ${n} | \`x\` | some words |\n`),
    ),
  },
  'wide table': {
    size: 100_000,
    text: (size) => `${times('|a')(size / 3)}|\n${times('|-')(size / 3)}|\n${times('|b')(size / 3)}|`,
  },
  'long header over many rows': {
    size: 128_000,
    text: (size) => `| a | ${times('h ')(size / 2)}| c |\n|-|-|-|\n${times('|1|2|3|\n')(size / 2)}`,
  },
  'short items': { size: 100_000, text: times('1. a\n') },
  'run of asterisks': { size: 10_000, text: (size) => `a${times('*')(size)}a` },
  'nested brackets': { size: 100_000, text: nested('[', ']') },
  'a]': { size: 100_000, text: times('a]') },
  '*a_': { size: 100_000, text: times('*a_') },
  '*a_ in many lines': { size: 100_000, text: times('*a_ `b` *a_ *a_\n') },
  '<!--': { size: 100_000, text: times('<!--') },
  'one paragraph': {
    size: 1_000_000,
    text: numbered((n) => `The mill turns in wind number ${n} and **stops** at dusk\n`),
  },
  'one line of Chinese': { size: 1_000_000, text: times('磨坊的风车转个不停。') },
  'one word': { size: 100_000, text: times('a') },
  spaces: { size: 100_000, text: (size) => `a${times(' ')(size)}b\nc${times(' ')(size)}\n---` },
  'empty lines': { size: 100_000, text: (size) => `a${times('\n')(size)}b` },
  hashes: { size: 100_000, text: (size) => `# a ${times('#')(size)} b` },
  backslashes: { size: 100_000, text: (size) => `${times('\\')(size)} a\n---` },
  'long fence': {
    size: 1_000_000,
    text: after(
      '~~~\n',
      numbered((n) => `  run(${n}, *args);\n`),
    ),
  },
  'glued fences': { size: 100_000, text: numbered((n) => `\`\`\`js\nrun(${n});\`\`\`\nDone.\n\n`) },
  'glued rules': { size: 100_000, text: numbered((n) => `第${n}天下了雨。\n---\n`) },
  'markers on a line': { size: 100_000, text: numbered((n) => `m${n}[MSG]`) },
  'markers after code': { size: 100_000, text: numbered((n) => `\`c\` ${n}[MSG]`) },
  'markers in code': { size: 100_000, text: numbered((n) => `\`${n}[MSG]\` `) },
  'markers after a backtick': { size: 20_000, text: times('`a[MSG]') },
  'unclosed {{': { size: 100_000, text: times('{{') },
  'unclosed {{ with markers': { size: 100_000, text: times('{{ a[MSG]') },
  tags: { size: 100_000, text: times('{{ a | b }} ') },
  references: { size: 100_000, text: numbered((n) => `See [a${n}].\n\n[a${n}]: /u\n\n`) },
  'box table': {
    size: 100_000,
    text: after(
      '┌─┬─┐\n',
      numbered((n) => `│ ${n} │ b │\n├─┼─┤\n`),
    ),
  },
  'box tops': { size: 100_000, text: times('┌─┬─┐\n') },
  'box walls': { size: 100_000, text: after('┌─┐\n', times('│ ')) },
  tree: { size: 100_000, text: numbered((n) => `${'│   '.repeat(n % 5)}├── f${n}\n`) },
  'bullets ever deeper': { size: 100_000, text: numbered((n) => `${' '.repeat(n)}• a\n`) },
  frames: { size: 100_000, text: times('──────\nrun();\n══════\n') },
  'banner comments': { size: 100_000, text: times('------\n-- a\n') },
  'unfenced program': { size: 100_000, text: numbered((n) => `# step ${n}\nx = f(${n})\n\n`) },
  'comments alone': { size: 100_000, text: times('// a\n') },
  'terminal capture': {
    size: 100_000,
    text: numbered((n) => `⏺ Read(f${n})\n  ⎿  ok\n\n⏺ Done ${n}      esc to interrupt\n`),
  },
  'terminal gaps': { size: 100_000, text: after('⏺ Read(f)\n  ⎿  ok\n⏺ a', times('     3k tokens')) },
  'terminal boxes': { size: 100_000, text: after('⏺ Read(f)\n  ⎿  ok\n', times('╭\n│\n')) },
  'delimiter rows': { size: 100_000, text: times('| `a|b` | c |\n|-|\n') },
  'rows between underlines': { size: 100_000, text: times('a | b\n===\n1 | 2\n') },
  'items indented too little': { size: 100_000, text: times('1. a\n  - b\n') },
  products: { size: 100_000, text: times('2*3\n') },
  formulas: { size: 100_000, text: numbered((n) => `$x_{${n}}^2$ `) },
  'reasoning tags': { size: 100_000, text: times('<think>a</think>b ') },
  'HTML table': {
    size: 100_000,
    text: after(
      '<table>\n',
      numbered((n) => `<tr><td>${n}</td><td><b>b</b></td></tr>\n`),
    ),
  },
  'JSON on one line': { size: 1_000_000, text: numbered((n) => `{"row_${n}":["a","b*c"]},`) },
  'Chinese with bold words': { size: 100_000, text: times('磨坊**风车**转个不停，') },
  'line breaks in HTML': { size: 100_000, text: times('a<br>b<br>\n') },
};
