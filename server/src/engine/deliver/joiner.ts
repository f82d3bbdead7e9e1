import { withGluedRules } from '../intent/underlines';
import { sharedEnds } from '../markdown/fact-index';
import type { ParsedText } from '../markdown/parsed-text';
import { defineFact, type Segment } from '../markdown/segment';
import type { Leaf } from '../message/tree';
import type { Joined } from './flow';
import { sectionOf, START_OF_MESSAGE, type Section, type SectionContext } from './section';

/** The last section that was made of a segment. */
const lastSection = defineFact((): { section?: Section } => ({}));

/** Joins the sections of a text again after each edit. It stops at the first old one whose context is unchanged. */
export class Joiner {
  private last: Joined = { segments: [], sections: [], firstLeaves: [0], leaves: [] };

  join(parsed: ParsedText): Joined {
    const { last } = this;
    const segments = withGluedRules(parsed);
    const { head, tail } = sharedEnds(last.segments, segments);
    const growth = segments.length - last.segments.length;
    const firstLeaves = last.firstLeaves.slice(0, head + 1);
    const start = firstLeaves[head] ?? 0;
    const fresh: Section[] = [];
    const leaves: Leaf[] = [];
    let context = last.sections[head - 1]?.next ?? START_OF_MESSAGE;
    let index = head;
    for (let segment; (segment = segments[index]); index++) {
      if (index >= segments.length - tail && last.sections[index - growth]?.contextKey === context.key) break;
      const section = this.section(parsed, segment, context);
      fresh.push(section);
      for (const leaf of section.leaves) leaves.push(leaf);
      firstLeaves.push(start + leaves.length);
      context = section.next;
    }

    const kept = index - growth;
    const end = last.firstLeaves[kept] ?? 0;
    const shift = start + leaves.length - end;
    return (this.last = {
      segments,
      sections: last.sections.slice(0, head).concat(fresh, last.sections.slice(kept)),
      firstLeaves: firstLeaves.concat(last.firstLeaves.slice(kept + 1).map((first) => first + shift)),
      leaves: last.leaves.slice(0, start).concat(leaves, last.leaves.slice(end)),
    });
  }

  private section({ document, env }: ParsedText, segment: Segment, context: SectionContext): Section {
    const known = document.fact(segment, lastSection, undefined);
    if (known.section?.contextKey !== context.key) known.section = sectionOf(segment, context, env.settings);
    return known.section;
  }
}
