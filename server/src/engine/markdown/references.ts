// References mean something only beside their definitions, which may stand in any segment.
import { normalizeIdentifier } from 'micromark-util-normalize-identifier';
import { shifted } from '../text/edits';
import { descendants, type Node } from './node';
import type { ParsedText } from './parsed-text';
import { perSegment } from './per-segment';
import { defineFact, type Segment } from './segment';

export interface Reference extends Node {
  definition: Node;
  /** The source up to the end of its text, brackets included. */
  text: string;
}

const BRACKETS = /\[((?:\\.|[^[\]\\]){1,999})\]/g;

const keyOf = ({ type, label = '' }: Node): string => (type.startsWith('footnote') ? `^${label}` : label);

const definitions = perSegment(/\]:/, ({ blocks }) =>
  descendants(blocks).filter(({ type }) => type === 'definition' || type === 'footnoteDefinition'),
);

/** The labels that a segment may refer to, with its references for the last set of them that was defined. */
interface Mentions {
  labels: string[];
  parsed?: { defined: string; nodes: Omit<Reference, 'definition'>[] };
}

const mentions = defineFact(({ masked }): Mentions[] => {
  const labels = new Set(Array.from(masked.matchAll(BRACKETS), ([, label = '']) => normalizeIdentifier(label)));
  return labels.size > 0 ? [{ labels: [...labels] }] : [];
});

interface References {
  definitions: Node[];
  /** The one that counts for each label. A footnote's label starts with `^`. */
  byKey: ReadonlyMap<string, Node>;
  references: Reference[];
}

export function referencesOf(parsed: ParsedText): References {
  const found = definitions(parsed);
  const references: Reference[] = [];
  // The first definition of a label wins.
  const byKey = new Map(found.toReversed().map((definition) => [keyOf(definition), definition]));
  if (found.length === 0) return { definitions: found, byKey, references };

  parsed.document.each(mentions, undefined, ([mention], start, segment) => {
    const labels = mention?.labels.filter((label) => byKey.has(label)) ?? [];
    if (!mention || labels.length === 0) return;
    const defined = labels.join('\n');
    if (mention.parsed?.defined !== defined) mention.parsed = { defined, nodes: parseReferences(segment, labels) };
    for (const node of mention.parsed.nodes) {
      const definition = byKey.get(keyOf(node));
      if (definition) references.push({ ...shifted(node, start), definition });
    }
  });
  return { definitions: found, byKey, references };
}

function parseReferences(segment: Segment, keys: string[]): Omit<Reference, 'definition'>[] {
  return segment
    .nodesInProse(/\]/, new Set(keys))
    .filter(({ type }) => type.endsWith('Reference'))
    .map((node) => ({ ...node, text: segment.text.slice(node.start, (node.content?.end ?? 0) + 1) }));
}
