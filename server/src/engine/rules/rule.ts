import type { Plan, Split } from '../deliver/plan';
import type { ParsedText } from '../markdown/parsed-text';
import type { Post } from '../senders/post';
import type { Severity } from '../types';
import type { Problem } from './problem';

/** What a rule may ask about the sending of the whole text. */
export interface Sending {
  /** Whether the text is checked as a reply. */
  isReply: boolean;
  /** With a direct sender: the text as it is posted. */
  post?: Post;
  /** What would be sent, or why nothing can be. */
  plan: () => Plan | Error;
  /** The same, were it sent by `deliver`. */
  delivered: () => Plan | Error;
  /** What each marker does. */
  markers: () => Omit<Split, 'next'>[];
}

export interface Rule<Id extends string = string> {
  id: Id;
  summary: string;
  severity: Severity;
  /** Its level in `literal` mode, where that differs. */
  literalSeverity?: Severity;
  /** Where it runs: in any text, in a reply or a text with a marker, or in a reply alone. */
  scope: 'any' | 'markers' | 'reply';
  /** It may stop being read before its end. */
  check: (parsed: ParsedText, sending: Sending) => Iterable<Problem>;
}
