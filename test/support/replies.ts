// Replies in which neighbours can pair up: once a rewrite brings two halves together, they would be markup.
import fc from 'fast-check';
import { deliver } from '../../server/src/engine';
import { RULES } from '../../server/src/engine/rules';
import { nodesOf } from './remark';

export const textsOf = (text, options?) => deliver(text, options).messages.map((message) => message.text);

/** Nothing is mended, so that plain remark's reading of the source is the one to keep. */
export const AS_PARSED = {
  rules: Object.fromEntries(RULES.map(({ id }) => [id, 'off'])),
  guess: { formulas: false, programs: false, drawings: false, html: false },
  terminal: 'off',
  tags: 'off',
};

/** Unfenced code is read as its author meant it, and so not as remark does. */
export function takesProseForCode(source, changes) {
  const fences = nodesOf(source).filter(({ type }) => type === 'code');
  const isFence = ({ start, end }) =>
    fences.some(({ position }) => position.start.offset < end && start < position.end.offset);
  return changes.some((change) => change.kind === 'code' && !isFence(change));
}

const HALVES = ['1920*1080', '*', '**', '_', '__a', 'b__', '~~', '`', '[', ']', '](', '(x)', '!', '\\', '<', '>', '&'];
const WORDS = ['rye', 'oat', 'the mill turns', '12,400', '3.5', '磨坊', '今天不开门。', 'amp;', '#', '-', '1.', '👩‍🌾'];
const WHOLES = [
  ...['**bold words here**', '*slanted words*', '__thick__', '~~old~~', '**重要**', '***both at once***'],
  ...['`a*b`', '`*c`', '`d](e)`', '`<f>`', '`# g`', '`h\\`', '`` ` ``', '`&lt;`', '`i | j`', '**`k`**'],
  ...['[menu](https://a.example/m)', '[**a** `b]`](https://a.example/n_o "T")', '![map](https://a.example/p.png)'],
  ...['<https://a.example/q>', 'https://a.example/r', '<br>', '<span>', '\\*', '\\_', '&amp;', '&copy;', '&#42;'],
];

const phrase = fc
  .array(fc.tuple(fc.constantFrom(...HALVES, ...WORDS, ...WORDS, ...WHOLES), fc.constantFrom(' ', ' ', '')), {
    minLength: 1,
    maxLength: 6,
  })
  .map((parts) => `w ${parts.flat().join('')}`.trim());

const lines = (maxLength) => fc.array(phrase, { minLength: 1, maxLength });
const indented = (marker, text) => marker + text.replaceAll('\n', `\n${' '.repeat(marker.length)}`);

const table = fc
  .tuple(fc.integer({ min: 1, max: 3 }), fc.array(fc.array(phrase, { minLength: 3, maxLength: 3 }), { maxLength: 3 }))
  .map(([width, rows]) =>
    [['Mill', 'Sails', '年份'], ['-', '-', '-'], ...rows]
      .map(
        (cells) =>
          `| ${cells
            .slice(0, width)
            .map((cell) => cell.replaceAll('|', '\\|'))
            .join(' | ')} |`,
      )
      .join('\n'),
  );

const { blocks } = fc.letrec((tie) => ({
  block: fc.oneof(
    { maxDepth: 2, depthSize: 'small' },
    lines(3).map((all) => all.join('\n')),
    phrase.map((text) => `## ${text}`),
    lines(3).map((all) => `~~~\n${all.map((line) => line.slice(2)).join('\n')}\n~~~`),
    table,
    fc.constantFrom('***', '<!-- note -->'),
    tie('blocks').map((text) => text.replace(/^/gm, '> ')),
    fc
      .tuple(fc.constantFrom('-', '*', '1.', '1.', '7.', '9)'), fc.array(tie('blocks'), { minLength: 1, maxLength: 3 }))
      .map(([marker, items]) =>
        items.map((item) => indented(`${marker} `, `w\n${/^[2-9]/.test(item) ? '\n' : ''}${item}`)).join('\n'),
      ),
  ),
  blocks: fc.array(tie('block'), { minLength: 1, maxLength: 3 }).map((all) => all.join('\n\n')),
}));

export const reply = blocks;

const MENTIONS = [
  ...['@everyone', '@here', '<@123456789012345678>', '<@&123456789012345678>', '@miller', '@**miller**', '@mil*ler*'],
  ...['<!channel>', '<!subteam^S1>', '<@U123>', '&lt;@U123>', '\\<!here>', '<at id=all></at>', '<AT id=ou_1>Sam</AT>'],
  ...['<a atId="u1">Sam</a>', '<<!-- -->@U123>', '@every<!-- -->one', '<`at` id=all>', '<*@*U123>'],
];
const PLACES = [
  ...['§', 'a §', 'a/§', '@§', '**§**', '~~a §~~', '`§`', '```\n§\n```', '~~~ §\na\n~~~', '    §', '# §', '> - §'],
  ...['[§](https://a.example)', '[a](https://a.example "§")', '[a](b/§)', '![§](https://a.example/p.png)', '{{ § }}'],
  ...['| a | b |\n|-|-|\n| § | c |', '<div>\n§\n</div>', '<b title="§">', '[a]: b "§"', '[^a]: §', 'http://a/§'],
];

/** Every platform's mentions, in every kind of place. */
export const mentioning = fc
  .array(fc.tuple(fc.constantFrom(...PLACES), fc.constantFrom(...MENTIONS)), { minLength: 1, maxLength: 3 })
  .map((all) => all.map(([place, mention]) => place.replace('§', mention)).join('\n\n'));
