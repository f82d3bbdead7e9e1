// Ignore comments, as the reader meets them.
import { partitionPoint } from '../text/edits';
import type { Range } from '../types';

/** In HTML, or in a template's own syntax, since a direct sender would post one in HTML. */
const COMMENT =
  /(<!--|\{#|\{\{!(?:--)?|\{\{(?:- )?\/\*|\{%-?\s*#)-?\s*chatmd-(disable-next-line|disable|enable)((?:[\s,]+[a-z](?:-?\w)*)*)[\s,]*(?=-*(?:-->|[#%}]\}|\*\/))/g;

const IN_HTML = /<!--\s*chatmd-[\w\s,-]{0,500}?-->\s*/g;
const LEADING_COMMENTS = new RegExp(String.raw`\s*(?:${IN_HTML.source})*`, 'y');

export const withoutIgnoreComments = (text: string): string => text.replace(IN_HTML, '');

/** Where the text after `offset` begins. An ignore comment is never sent, and so counts as white space. */
export function skipIgnoreComments(text: string, offset: number): number {
  LEADING_COMMENTS.lastIndex = offset;
  return LEADING_COMMENTS.test(text) ? LEADING_COMMENTS.lastIndex : offset;
}

/** Which rules are silenced, such as `+* -glued-rule` for all but one. The last entry for a rule counts. */
type State = string;

function silences(state: State, rule: string): boolean {
  const entry = state.split(' ').findLast((each) => each.slice(1) === rule || each === '+*');
  return entry?.startsWith('+') ?? false;
}

function switched(state: State, sign: '+' | '-', rules: string[]): State {
  if (rules.length === 0) return sign === '+' ? '+*' : '';
  const kept = state.split(' ').filter((entry) => entry !== '' && !rules.includes(entry.slice(1)));
  return [...kept, ...rules.map((rule) => sign + rule)].join(' ');
}

/** Those of one segment, which begins in the state that the one before ended in. */
export class Silences {
  /** What the comments above silence on the next line that has text. */
  pending: State = '';
  private switches?: { start: number; state: State }[];
  private lines?: (Range & { state: State })[];

  constructor(readonly before: State) {}

  get after(): State {
    return this.switches?.at(-1)?.state ?? this.before;
  }

  get isEmpty(): boolean {
    return !this.before && !this.pending && !this.switches && !this.lines;
  }

  /** Takes a line that has text. A comment in HTML counts only outside code. */
  read(text: string, line: Range, isCode: boolean): void {
    if (this.pending) (this.lines ??= []).push({ start: line.start, end: line.end, state: this.pending });
    this.pending = '';
    const source = text.slice(line.start, line.end);
    if (!source.includes('chatmd-')) return;
    for (const { index, 1: opener, 2: action, 3: names = '' } of source.matchAll(COMMENT)) {
      if ((isCode && opener === '<!--') || (source.slice(0, index).match(/`+/g)?.length ?? 0) % 2 === 1) continue;
      const rules = names.split(/[\s,]+/).filter(Boolean);
      if (action === 'disable-next-line') this.pending = switched(this.pending, '+', rules);
      else {
        const state = switched(this.after, action === 'disable' ? '+' : '-', rules);
        (this.switches ??= []).push({ start: line.start + index, state });
      }
    }
  }

  has(rule: string | undefined, { start, end }: Range): boolean {
    if (rule === undefined || this.isEmpty) return false;
    const { before, switches = [], lines = [], pending } = this;
    const state = switches[partitionPoint(switches, (each) => each.start <= start) - 1]?.state ?? before;
    const line = lines[partitionPoint(lines, (each) => each.end < start)];
    // While the reader is on the line that a comment is for, that comment is still pending.
    return silences(state, rule) || silences(line && line.start <= end ? line.state : pending, rule);
  }
}
