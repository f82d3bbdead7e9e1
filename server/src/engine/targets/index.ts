import type { Say } from '../text/locale';
import type { TargetId } from '../types';
import { dingtalk } from './dingtalk/webhook';
import { dingtalkCard } from './dingtalk/card';
import { dingtalkOpenApi } from './dingtalk/openapi';
import { discord } from './discord';
import { feishu } from './feishu';
import { markdown, text } from './generic';
import { slack, slackMarkdown } from './slack';
import type { Construct, Target, Variant } from './target';
import { teams } from './teams';
import { telegram, telegramRich } from './telegram';
import { wecom, wecomV2 } from './wecom';
import { whatsapp } from './whatsapp';

export { hiddenHost } from './hosts';
export { quotedQuestion, readInbound, type InboundQuestion, type QuoteLookup } from './dingtalk/quoted-question';

export const TARGETS: Record<TargetId, Target> = {
  dingtalk,
  'dingtalk-openapi': dingtalkOpenApi,
  'dingtalk-card': dingtalkCard,
  feishu,
  wecom,
  'wecom-v2': wecomV2,
  telegram,
  'telegram-rich': telegramRich,
  slack,
  'slack-markdown': slackMarkdown,
  discord,
  teams,
  whatsapp,
  text,
  markdown,
};

export const TARGET_IDS = Object.keys(TARGETS) as TargetId[];

/** What people call it. Pass a Chinese sentence that holds it through `closedUp`. */
export function platformName(target: TargetId, say: Say): string {
  const { label, chineseLabel = label } = TARGETS[target];
  return say(label, chineseLabel);
}

export interface TargetGroup {
  /** Of the platform. */
  name: string;
  targets: { id: TargetId; name: string; use: string }[];
}

/** All targets by platform, for a list to choose from. */
export function targetGroups(say: Say): TargetGroup[] {
  const groups: TargetGroup[] = [];
  for (const id of TARGET_IDS) {
    const { platform, use } = TARGETS[id];
    const name = say(...platform);
    if (groups.at(-1)?.name !== name) groups.push({ name, targets: [] });
    groups.at(-1)?.targets.push({ id, name: platformName(id, say), use: say(...use) });
  }
  return groups;
}

export const DEFAULT_TARGET = 'dingtalk';

/** Of the links that are safe to open. */
export const SCHEMES = [
  'http',
  'https',
  'mailto',
  'tel',
  ...new Set(Object.values(TARGETS).flatMap(({ scheme }) => scheme ?? [])),
];

/** Whether the target draws all of Markdown, so that what is sent keeps its bytes. */
export const isVerbatim = ({ target }: { target: TargetId }): boolean => target === 'markdown';

interface Choice {
  target: TargetId;
  variant?: Variant;
  keep: readonly string[];
}

export function targetOf({ target, variant }: Omit<Choice, 'keep'>): Target {
  const usual = TARGETS[target];
  return variant ? { ...usual, ...usual.variants?.[variant] } : usual;
}

/** Whether `construct` is sent as such. Lowering, the rules and the preview all ask here. */
export function draws(choice: Choice, construct: Construct): boolean {
  const { draws: drawn, dialect } = targetOf(choice);
  if (drawn.includes(construct)) return true;
  return dialect.printer === 'markdown' && choice.keep.includes(construct === 'inline-code' ? 'code' : construct);
}
