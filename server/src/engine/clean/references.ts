// Reference links and footnotes. References are resolved over the whole reply first, as a message may not hold
// their definitions.
import { removal, replacement } from '../text/edits';
import { destination } from '../markdown/escape';
import type { Node } from '../markdown/node';
import type { ParsedText } from '../markdown/parsed-text';
import { referencesOf, type Reference } from '../markdown/references';
import { hiddenHost, isVerbatim } from '../targets';
import type { Change } from '../types';

const MOST_GROWTH = 4;

/**
 * Makes references inline, and drops the definitions that they used. A reference before `sent` went out without a
 * definition that follows it, so that one stays for the reader to see. A target that is sent the text as written
 * keeps its references, but for one whose label names another site: an inline link is shown with its real host.
 */
export function resolveReferences(parsed: ParsedText, sent: number): Change[] {
  const { text } = parsed.document;
  const { definitions, byKey, references: written } = referencesOf(parsed);
  const isAsWritten = isVerbatim(parsed.env.settings);
  const all = isAsWritten
    ? written.filter(
        ({ type, text: label, definition }) => type === 'linkReference' && hiddenHost(label, definition.url ?? ''),
      )
    : written.flatMap((reference) => citationsIn(text, reference, byKey));
  // A long address that is used again and again would grow the text without bound. Past that, its definition shows it.
  let room = MOST_GROWTH * text.length;
  const references = all.filter(({ definition: { url = '', title = '' } }) => (room -= url.length + title.length) >= 0);
  const inline = references.map((reference) => inlined(text, reference));
  if (isAsWritten) return inline;

  const used = new Set(references.map(({ definition }) => definition));
  for (const { definition } of all.slice(references.length)) used.delete(definition);
  for (const { start, definition } of references) if (start < sent && definition.start >= sent) used.delete(definition);
  // `[//]: # (note)` is a comment. Other unused ones, such as `[Note]: important`, were probably meant to be read.
  const hidden = definitions.filter(
    (node) => node.type === 'definition' && (used.has(node) || /^#?$/.test(node.url ?? '')),
  );
  return [...hidden.map((definition): Change => ({ ...removal(definition), kind: 'reference' })), ...inline];
}

/** CommonMark reads `[1][2]` as the text "1" with the address of 2. */
function citationsIn(text: string, reference: Reference, byKey: ReadonlyMap<string, Node>): Reference[] {
  const { start, end, text: content } = reference;
  const [, number = '', second] = /^\[(\d{1,3})\](\[\d{1,3}\])$/.exec(text.slice(start, end)) ?? [];
  const definition = second && second !== content && byKey.get(number);
  if (!definition) return [reference];
  const middle = start + content.length;
  return [
    { ...reference, end: middle, definition },
    { ...reference, start: middle, text: second },
  ];
}

function inlined(text: string, reference: Reference): Change {
  const { type, start, end, text: content, definition } = reference;
  if (type === 'footnoteReference') {
    const closer = text[end] === '(' ? '\\]' : ']';
    return { ...replacement(reference, `[${text.slice(start + 2, end - 1)}${closer}`), kind: 'footnote' };
  }
  const title = definition.title ? ` "${definition.title.replace(/["\\]/g, '\\$&').replace(/\s+/g, ' ')}"` : '';
  const closer = `](${addressOf(text, definition)}${title})`;
  // Without its brackets, a citation would run into the figure before it.
  const isCitation = /^\[\d{1,3}\]$/.test(text.slice(start, end));
  const edit = isCitation
    ? replacement(reference, `[${content}${closer}`)
    : replacement({ start: start + content.length - 1, end }, closer);
  return { ...edit, kind: 'reference' };
}

/** The parser saw a template tag in the address as letters, so such an address is taken from the source. */
function addressOf(text: string, { start, end, url = '' }: Node): string {
  const written = /\]:\s*(.*?)(?:\s+["'(].*)?$/s.exec(text.slice(start, end))?.[1] ?? '';
  return /\{[{%]|\$\{/.test(written) ? written : destination(url);
}
