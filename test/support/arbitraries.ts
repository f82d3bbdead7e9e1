import fc from 'fast-check';

/** Every property runs on a fixed seed. FUZZ=50 runs fifty times as many cases on a new one. */
export function check(property, numRuns) {
  const fuzz = Number(process.env.FUZZ ?? 0);
  fc.assert(
    property,
    fuzz ? { numRuns: numRuns * fuzz, interruptAfterTimeLimit: 55_000 } : { numRuns, seed: 20_261_225 },
  );
}

export const PROSE = 'The night shift oiled every hinge in the mill and wrote it all down in the log';

const LINE_STARTS = [
  '',
  '',
  '',
  '',
  '',
  '- ',
  '- ',
  '1. ',
  '2. ',
  '> ',
  '> ',
  '  ',
  '    ',
  '\t',
  '## ',
  '  - ',
  '* ',
  ' ',
];
const LINE_BODIES = [
  ...['', '', '', '', '', 'word', 'two words', PROSE, '磨坊今天不开门。', '---', '===', '***', '-', '1.', '>', '#'],
  ...['```', '```js', '~~~', '````', 'a | b', '--- | ---', '| a |', '|-|', ':-', '<div>', '</div>', '<!--', '-->'],
  ...['<pre>', 'end </pre>', '[ref]: /url', '[ref]:', '"title"', '[^n]: note', 'see [ref] and [^n]', '**bold** text  '],
  ...['`code`', 'a ` tick', 'run();```', '#tag', '- [x] done', 'a \\| b', 'a\\\\|b', '|| a', '|-|-|'],
];

const line = (bodies) =>
  fc
    .tuple(fc.array(fc.constantFrom(...LINE_STARTS), { maxLength: 2 }), fc.constantFrom(...bodies))
    .map(([starts, body]) => starts.join('') + body);

/** Lines that put block structure under strain, with `extras` among their bodies. */
export const markdown = (extras = [], maxLength = 40) =>
  fc
    .array(fc.tuple(line([...LINE_BODIES, ...extras]), fc.constantFrom('\n', '\n', '\n', '\n', '\n\n', '\r\n')), {
      maxLength,
      size: 'max',
    })
    .map((lines) => lines.flat().join(''));

/** A function that edits a text somewhere. */
export const edit = (extras = []) =>
  fc
    .tuple(
      fc.nat(),
      fc.constantFrom(0, 0, 1, 1, 3, 30),
      fc.oneof(fc.constantFrom('', 'x', '\n', '\n\n', ' ', '`', '-', '|', '~~~\n', ...extras), markdown(extras, 2)),
    )
    .map(([place, removed, inserted]) => {
      const apply = (text) => {
        const at = place % (text.length + 1);
        return text.slice(0, at) + inserted + text.slice(at + removed);
      };
      return Object.assign(apply, { [fc.toStringMethod]: () => JSON.stringify([place, removed, inserted]) });
    });
