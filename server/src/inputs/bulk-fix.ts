// Every finding of some rules, fixed at once: `chatmd fix --also`, and "Fix all" of a rule in the editor.
import { byPosition, disjoint, Revision, type Edit, type Finding } from '../engine/service';

/** One fix may uncover another finding, but real text needs only a few rounds. */
const MAX_ROUNDS = 32;

/** The edits to `text` that apply the first fix of each finding of `rules`. `findingsOf` checks any version of it. */
export async function bulkFix(
  text: string,
  rules: readonly string[],
  findingsOf: (text: string) => Finding[] | Promise<Finding[]>,
): Promise<Edit[]> {
  let revision = new Revision(text);
  const seen = new Set<string>();
  while (seen.size < MAX_ROUNDS && !seen.has(revision.text)) {
    seen.add(revision.text);
    const findings = await findingsOf(revision.text);
    revision = revision.followedBy(compatibleEdits(findings.filter(({ rule }) => rules.includes(rule))));
  }
  return [...revision.edits];
}

/** A fix is applied whole. One that touches another waits for the next round, by when it may not be needed. */
function compatibleEdits(findings: Finding[]): Edit[] {
  const fixes = findings.flatMap(({ fixes: [preferred] }) => {
    const edits = preferred?.edits.toSorted(byPosition) ?? [];
    const [first, last] = [edits[0], edits.at(-1)];
    return first && last ? { start: first.start, end: last.end + 1, edits } : [];
  });
  return disjoint(fixes).flatMap(({ edits }) => edits);
}
