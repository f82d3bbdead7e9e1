// What the platform makes of each sketch of a text, which the rules for a direct sender share.
import { problem, type Problem } from '../problem';
import { receiveText, type Fault } from '../../receive';
import type { Post } from '../../senders/post';
import type { Sketch } from '../../senders/sketch';
import { disjoint } from '../../text/edits';
import type { Edit, Range } from '../../types';
import type { Rule } from '../rule';
import { formsOf } from './forms';
import { Rewriter } from './rewrite';

export interface Reading {
  sketch: Sketch;
  rewriter: Rewriter;
  /** At ranges in the sketch, as are the stretches that are shown as typed. */
  faults: Fault[];
  literal: Range[];
}

/** What is wrong at a range of a sketch. The fix's edits are in the template. */
export interface Found extends Range {
  message: string;
  fix?: { title: string; edits: Edit[] | undefined };
}

const readings = new WeakMap<Post, Reading[]>();

function readingsOf(post: Post): Reading[] {
  const { settings, route, language } = post;
  const known =
    readings.get(post) ??
    post.sketches().map((sketch) => {
      const text =
        route.escapesHtml && !route.keepsLessThan && language === 'go'
          ? asHtmlTemplateWrites(sketch.text)
          : sketch.text;
      const { faults, literal } = receiveText(text, settings);
      return { sketch, rewriter: new Rewriter(sketch, formsOf(settings)), faults, literal };
    });
  readings.set(post, known);
  return known;
}

/** It drops comments, and escapes a `<` that opens no tag. Letters stand for both, so that offsets stay. */
const asHtmlTemplateWrites = (text: string): string =>
  text.replace(/<!--[^]*?(?:-->|$)|<(?!\/?[a-wyz]|\/x)/gi, (found) => 'x'.repeat(found.length));

/** Makes a check out of one that sees a sketch. Where several sketches hold a fault, its fix serves them all. */
export function perSketch(find: (reading: Reading, post: Post) => Found[]): Rule['check'] {
  return (_, { post }) => {
    if (!post) return [];
    const all = new Map<number, Found>();
    for (const reading of readingsOf(post)) {
      for (const found of find(reading, post)) {
        const placed = { ...found, ...reading.sketch.toSource(found) };
        const { fix } = all.get(placed.start) ?? {};
        if (fix) fix.edits &&= placed.fix?.edits && merged(fix.edits, placed.fix.edits);
        else if (!all.has(placed.start)) all.set(placed.start, placed);
      }
    }
    return Array.from(all.values(), toProblem);
  };
}

function merged(edits: Edit[], others: Edit[]): Edit[] {
  return disjoint([...new Map([...others, ...edits].map((edit) => [`${edit.start} ${edit.end}`, edit])).values()]);
}

function toProblem({ message, fix, ...range }: Found): Problem {
  return fix?.edits
    ? problem(range, message, { title: fix.title, edits: fix.edits, safe: false })
    : problem(range, message);
}
