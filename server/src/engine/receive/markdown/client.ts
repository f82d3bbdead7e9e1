// What the steps that draw a Markdown tree know of the platform's client, and the nodes that they add.
import type { Properties } from 'hast';
import type { PhrasingContent, Text } from 'mdast';
import { closedUp, speaker, type Say } from '../../text/locale';
import { draws, isVerbatim, platformName, targetOf } from '../../targets';
import type { Construct, Target } from '../../targets/target';
import type { Recipient } from '../fault';

export interface Client {
  target: Target;
  say: Say;
  draws: (construct: Construct) => boolean;
  /** Whether it draws only a part of Markdown. */
  isLimited: boolean;
  /** The properties that mark syntax that it does not document. */
  flag: Properties;
  /** Source text that it shows as typed. */
  undrawn: (value: string) => PhrasingContent;
}

export const text = (value: string): Text => ({ type: 'text', value });

/** Emphasis is only the carrier: `data` says which element it becomes. */
export const element = (hName: string, hProperties: Properties, children: PhrasingContent[]) =>
  ({ type: 'emphasis', data: { hName, hProperties }, children }) as const;

export function clientOf({ target, variant, locale, keep = [] }: Recipient): Client {
  const say = speaker(locale);
  const name = platformName(target, say);
  const isLimited = !isVerbatim({ target });
  const title = say(`${name} does not support this syntax`, closedUp(`${name} 不支持此语法`));
  const flag = { className: ['undrawn'], title };
  return {
    target: targetOf({ target, variant }),
    say,
    draws: (construct) => draws({ target, variant, keep }, construct),
    isLimited,
    flag,
    undrawn: (value) => (isLimited ? element('span', flag, [text(value)]) : text(value)),
  };
}
