// Replies in which every word is different, so that one can be followed into the messages. They have all that a delivery mends.
import fc from 'fast-check';

/** `§` is a word, `字` a Chinese word and `¤` a number. `¶` is a word of a table's header, which may be repeated. */
const LINES = [
  ...['', '', '', '§ § §.', '§ §:', '字，字。', '字：¤', '§: ¤', '**§:**§', '**字：**字', '** § **', '*§* _§_ ~~§~~'],
  ...['---', '===', '──────────', '## §', '##字', '> §', '>= ¤', '> [!NOTE]', '[MSG]', '§[MSG]§', '**§[MSG]§**'],
  ...['- §', '  - §', '    - §', '1. §', '3. §', '007. §', '+ ¤ §', '- [x] §', '• §', '  ◦ §', '├── §', '    §'],
  ...['```', '```js', '```markdown', '§:```sh', '§();```', '```§=¤', '§ = §(¤);', '# § §', '{', '"§": ¤', '}'],
  ...['| ¶ | ¶ |\n|---|---|', '| ¶ | ¶ | ¶ |\n|---|\n| § | ¤ | § |', '┌─┬─┐\n│¶│¶│\n├─┼─┤\n│§│¤│\n└─┴─┘'],
  ...['¤*¤*¤', '字*字*字', '__§__', 'C:\\§\\_§', '§\\n\\n- §', '$¤ § ¤$', '§ $x^2$ §', '§[§](§)', '`§` §'],
  ...['字https://a.example/x，字', '[§](https://a.example/a b)', '[§]: §', '§[^1]', '[^1]: §', '![§](a.png)'],
  ...['<b>§</b> §<br>§', '<p>§</p>', '<ul><li>§<li>§</ul>', '<div>', '<details><summary>§</summary>', '</details>'],
  ...['<!-- § -->', '§ <!-- § --> §', '<think>', '</think>', '<think>§ §</think>', '<answer>§</answer>', '¤【4:0†a】¤'],
];

export const skeleton = fc
  .array(fc.constantFrom(...LINES), { minLength: 1, maxLength: 8, size: 'max' })
  .map((lines) => lines.join('\n'));

/** Fills a skeleton. Another `alphabet` gives other words of the same script and length. */
export function worded(shape, alphabet = 0) {
  const words = [];
  const text = shape.replace(/[§字¤¶]/g, (sign) => {
    const [high, low] = [Math.floor(words.length / 20), words.length % 20];
    const from = (first, step) => String.fromCharCode(first.charCodeAt(0) + step);
    const word =
      {
        字: from('甲', 100 * alphabet + high) + from('帀', 100 * alphabet + low),
        '¤': `${7 + alphabet}${high}${String(low).padStart(2, '0')}`,
      }[sign] ?? `${['zq', 'yk'][alphabet]}${from('a', high)}${from('a', low)}`;
    words.push({ word, isHeader: sign === '¶' });
    return word;
  });
  return { text, words };
}
