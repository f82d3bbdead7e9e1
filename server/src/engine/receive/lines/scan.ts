// Reads the dialects that are not CommonMark, and show text line for line.
import type { ElementContent } from 'hast';
import type { Say } from '../../text/locale';
import type { Range } from '../../types';
import { anchor, element, text } from '../elements';
import { extend, type Reading } from '../fault';
import type { Manner } from '../manner';
import { drawnToken } from '../tokens';

interface Reader extends Pick<Manner, 'muted'> {
  say: Say;
  /** What stands within a line. */
  inline: (source: string) => ElementContent[];
  /** Whole lines, which may start blocks. */
  lines: (source: string) => ElementContent[];
}

/** A sticky pattern, and what is drawn for a match of it. */
export type Form = [pattern: RegExp, draw: (match: string[], reader: Reader) => ElementContent | ElementContent[]];

export interface Syntax {
  blocks: Form[];
  inlines: Form[];
}

/** Beyond any message of these platforms. Only an unsplit text is longer, and its patterns could take quadratic time. */
const MAX_READ = 40_000;
const MAX_DEPTH = 16;

/** An address that the platform finds by itself. */
export const bareAddress = (decoded: (source: string) => string = String): Form => [
  /https?:\/\/(?:&amp;|(?!&(?:[lg]t|amp);)[!#-;=?-~])*[\w/=#%+-]/y,
  ([address = ''], { say }) => anchor(decoded(address), [text(decoded(address))], say),
];

export const token = (pattern = /(?!)/): Form => [
  new RegExp(pattern, 'y'),
  ([written = ''], { say, muted }) => {
    const { label, properties } = drawnToken(written, say, muted?.[written]);
    return element('span', [text(label)], properties);
  },
];

/** At each place the longest match wins, or of equals the first. */
export function scan(message: string, { blocks, inlines }: Syntax, say: Say, muted?: Manner['muted']): Reading {
  if (message.length > MAX_READ)
    return { view: { type: 'root', children: [text(message)] }, literal: [{ start: 0, end: message.length }] };
  const all = [...blocks, ...inlines];
  const literal: Range[] = [];

  /** `origins` has the offset in the message of each character of `source`. */
  function read(source: string, origins: number[], forms: Form[], depth: number): ElementContent[] {
    const nodes: ElementContent[] = [];
    const add = (node: ElementContent) => {
      const last = nodes.at(-1);
      if (node.type === 'text' && last?.type === 'text') last.value += node.value;
      else nodes.push(node);
    };
    for (let offset = 0; offset < source.length;) {
      const found = longestAt(source, offset, depth > MAX_DEPTH ? [] : forms);
      const matched = found?.match[0] ?? source.charAt(offset);
      const own = origins.slice(offset, (offset += matched.length));
      if (found) {
        const locate = locator(matched, own);
        const inner = (innerForms: Form[]) => (part: string) => read(part, locate(part), innerForms, depth + 1);
        [found.draw(found.match, { say, muted, inline: inner(inlines), lines: inner(all) })].flat().forEach(add);
      } else {
        add(text(matched));
        for (const origin of own) extend(literal, origin, origin + 1);
      }
    }
    return nodes;
  }

  const origins = Array.from({ length: message.length }, (_, index) => index).filter(
    (index) => !message.startsWith('\r\n', index),
  );
  return { view: { type: 'root', children: read(message.replace(/\r\n?/g, '\n'), origins, all, 0) }, literal };
}

/** Gives the origins of each part of `whole`, in order. A part may lack some characters, as a quote lacks its ">". */
function locator(whole: string, origins: number[]): (part: string) => number[] {
  let from = 0;
  return (part) => {
    from = Math.max(from, whole.indexOf(part, from));
    return part.split('').map((character) => {
      from = whole.indexOf(character, from) + 1;
      return origins[from - 1] ?? 0;
    });
  };
}

function longestAt(source: string, offset: number, forms: Form[]) {
  let longest: { match: RegExpExecArray; draw: Form[1] } | undefined;
  for (const [pattern, draw] of forms) {
    pattern.lastIndex = offset;
    const match = pattern.exec(source);
    if (match && match[0].length > (longest?.match[0].length ?? 0)) longest = { match, draw };
  }
  return longest;
}
