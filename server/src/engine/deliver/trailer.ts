// The lines that options add below a message's text.
import { OptionsError } from '../errors';
import type { Environment } from '../markdown/parsed-text';
import { spansOfLines, trimmed } from '../message/spans';
import { NO_MARKS, type Leaf, type Span } from '../message/tree';
import type { Settings } from '../options/settings';
import { platformName, TARGETS } from '../targets';
import { closedUp } from '../text/locale';
import { linesOf } from '../text/lines';

/** An id goes into a platform's markup as it is. */
const ID = /^[\w.@+$=/:-]+$/;

const paragraph = (spans: Span[]): Leaf[] =>
  spans.length > 0 ? [{ type: 'paragraph', start: 0, end: 0, spans, containers: [], opens: 0, tight: false }] : [];

export const notifiesAnyone = ({ all, users, mobiles }: Settings['mentions']): boolean =>
  all || users.length + mobiles.length > 0;

/** The mentions, in the first message alone, and the footer. */
export function trailerOf(env: Environment, isFirst: boolean): Leaf[] {
  const { footer: written, mentions } = env.settings;
  const text = isFirst && notifiesAnyone(mentions) ? mentionsOf(env).join(' ') : '';
  const footer = written ? trimmed(spansOfLines(linesOf(written))) : [];
  return [...paragraph(text ? [{ type: 'tag', start: 0, end: 0, text, marks: NO_MARKS }] : []), ...paragraph(footer)];
}

function mentionsOf({ settings, say }: Environment): string[] {
  const { users, mobiles, all } = settings.mentions;
  const { mentions } = TARGETS[settings.target];
  const label = platformName(settings.target, say);
  const refuse = (key: string): never => {
    throw new OptionsError(
      say(
        `"mentions.${key}" cannot be sent to ${label}. Remove it, or choose another target.`,
        closedUp(`“mentions.${key}”无法发送到 ${label}。请删除它，或换一个目标。`),
      ),
    );
  };
  const spelled = (key: 'users' | 'mobiles', id: string) => {
    if ((mentions?.id ?? ID).test(id)) return mentions?.[key]?.(id) ?? refuse(key);
    throw new OptionsError(
      say(
        `"mentions.${key}" takes ids, and ${JSON.stringify(id)} is none.`,
        `“mentions.${key}”只接受 ID，${JSON.stringify(id)} 不是 ID。`,
      ),
    );
  };
  return [
    ...users.map((id) => spelled('users', id)),
    ...mobiles.map((id) => spelled('mobiles', id)),
    ...(all ? [mentions?.all?.(say) ?? refuse('all')] : []),
  ];
}
