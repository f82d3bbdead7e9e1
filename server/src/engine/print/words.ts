// Where no escape works, a word that could be read as markup is sent as code, which is copied as it was written.
import { partOf } from '../message/spans';
import type { Span } from '../message/tree';

const RUN = /[!-~]+/g;
/** A word, without the sentence's punctuation after it, or the brackets or quotes around it. */
const WORD = /^(?:[("'](?=.+[)"'][.,;:!?]{0,3}$)(.+)[)"']|(.+?))[.,;:!?]{0,3}$/;

/** `start` is the word's offset in the span's text. */
export function withWordsAsCode(span: Span, needsCode: (word: string, start: number) => boolean): Span[] {
  const parts: Span[] = [];
  let reached = 0;
  for (const { index, 0: run } of span.text.matchAll(RUN)) {
    const [, enclosed, word = enclosed ?? run] = WORD.exec(run) ?? [];
    const start = enclosed === undefined ? index : index + 1;
    if (!needsCode(word, start)) continue;
    parts.push(partOf(span, reached, start));
    parts.push({ ...partOf(span, start, (reached = start + word.length)), type: 'code', written: undefined });
  }
  return [...parts, partOf(span, reached)].filter(({ text }) => text !== '');
}
