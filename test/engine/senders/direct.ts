import { check } from '../../../server/src/engine';
import { applyEdits } from '../../../server/src/engine/text/edits';

/** `to` is a target, or one of Telegram's parse modes. */
export const optionsFor = (to, more = {}) => ({
  kind: 'reply',
  sender: 'direct',
  tags: 'multiline',
  ...(/^[A-Z]/.test(to) ? { target: 'telegram', parseMode: to } : { target: to }),
  ...more,
});

/** Each finding as its rule and the text that it stands on. */
export const found = (text, to, more?) =>
  check(text, optionsFor(to, more)).map(({ rule, start, end }) => `${rule} ${text.slice(start, end)}`);

/** Takes the first quick fix that is offered, until none is. */
export function fixed(text, to, more?) {
  for (let round = 0; round < 50; round++) {
    const [fix] = check(text, optionsFor(to, more)).flatMap(({ fixes }) => fixes);
    if (!fix) return text;
    text = applyEdits(text, fix.edits);
  }
  throw new Error(`The fixes never end: ${text}`);
}
