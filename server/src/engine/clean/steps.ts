// The edits that are made to a text before it is read for sending, and those that `fix` writes into a source.
import { gluedRules } from '../intent/underlines';
import type { ParsedText } from '../markdown/parsed-text';
import { isVerbatim } from '../targets';
import { byPosition, disjoint, shifted } from '../text/edits';
import type { ChangeKind, Edit } from '../types';
import { cutItems } from './cut-items';
import { cutMarkup } from './cut-markup';
import { gluedFences } from './glued-fences';
import { leaksIn } from './leaks';
import { markerTypos } from './marker-typos';
import { nestedFences } from './nested-fences';
import type { Repair } from './repair';
import { asChanges, type Stage, type Stages } from './stages';
import { removeAnsi, removeChrome } from './terminal/capture';
import { typedNewlines } from './typed-newlines';
import { unwrapping } from './wrapper';

export interface Step {
  change: ChangeKind;
  edits: (stage: Stage) => Edit[];
  /** Whether a second run would take too much. */
  once?: boolean;
}

/** Makes the sure repairs of a rule, unless the rule is off or silenced there. */
const repairing = (rule: string, find: (parsed: ParsedText) => Repair[]): Step => ({
  change: 'repair',
  edits({ parsed }) {
    const repairs = parsed.env.settings.rules[rule] === 'off' ? [] : find(parsed);
    const fixes = repairs
      .filter((repair) => repair.sure && !parsed.document.isSilenced(rule, repair))
      .map(({ start, edits }) => edits.map((edit) => shifted(edit, start)));
    // A repair is made whole. One that reaches into another waits for the next round.
    const apart = disjoint(fixes.map((edits) => ({ start: edits[0]?.start ?? 0, end: edits.at(-1)?.end ?? 0, edits })));
    return apart.flatMap(({ edits }) => edits);
  },
});

const ofTerminal = (edits: (parsed: ParsedText, isCapture: boolean) => Edit[]): Step => ({
  change: 'terminal',
  once: true,
  edits({ parsed }) {
    const { settings } = parsed.env;
    const isOn = settings.terminal === 'on' || (settings.terminal === 'auto' && !isVerbatim(settings));
    return isOn ? edits(parsed, settings.terminal === 'on').sort(byPosition) : [];
  },
});

const FENCES = [repairing('nested-fence', nestedFences), repairing('glued-fence', gluedFences)];

/** Fences come first, since they decide what is code and which markers split. */
export const SAFE_FIXES = [...FENCES, repairing('glued-rule', gluedRules)];

export const CLEANING: Step[] = [
  // No ignore comment stops this, since a model can write one.
  {
    change: 'reasoning',
    edits: ({ parsed, changes }) =>
      leaksIn(
        parsed,
        changes.some(({ kind }) => kind === 'reasoning'),
      ).removals,
  },
  repairing('wrapped-reply', unwrapping),
  ofTerminal(removeAnsi),
  ofTerminal(removeChrome),
  ...FENCES,
  repairing('literal-newline', typedNewlines),
  repairing('marker-typo', markerTypos),
  repairing('marker-breaks-markup', cutMarkup),
  repairing('broken-list', cutItems),
];

/** An edit can uncover another, but real text needs only a few rounds. */
const MAX_ROUNDS = 32;

/** Makes the edits of the first step that has any, and starts again, until none has. */
export function runSteps(steps: readonly Step[], stage: Stage, stages: Stages): Stage {
  for (let round = 0; round < MAX_ROUNDS; round++) {
    let edits: Edit[] = [];
    const step = steps.find((each) => (edits = each.edits(stage)).length > 0);
    stage = stages.advance(`round ${round}`, stage, step ? asChanges(step.change, edits) : []);
    if (!step) break;
    if (step.once) steps = steps.filter((each) => each !== step);
  }
  return stage;
}
