// The receivers: what a platform answers to a request or a text, and what its reader sees.
import type { Nodes } from 'hast';
import { speaker, type Locale, type Say } from '../text/locale';
import { sizeOf } from '../text/units';
import { isRecord } from '../text/unknown';
import { TARGETS } from '../targets';
import type { Range, TargetId } from '../types';
import type { Fault, Recipient } from './fault';
import { judgedPart } from './markdown/nodes';
import { dingtalk } from './platforms/dingtalk';
import { discord } from './platforms/discord';
import { feishu } from './platforms/feishu';
import { slack } from './platforms/slack';
import { teams } from './platforms/teams';
import { telegram } from './platforms/telegram';
import { wecom } from './platforms/wecom';
import { whatsapp } from './platforms/whatsapp';
import { read, readsMarkdown } from './read';
import type { ChatRequest, Measurement, Receiver, RequestFault, RequestText } from './request';

export type { Fault } from './fault';
export type { Manner } from './manner';
export type { ChatRequest, RequestFault, RequestText } from './request';

/** In the order in which they are asked whether a body is theirs. */
const RECEIVERS: Record<TargetId, Receiver | undefined> = {
  wecom,
  'wecom-v2': wecom,
  dingtalk,
  'dingtalk-openapi': dingtalk,
  'dingtalk-card': dingtalk,
  feishu,
  discord,
  telegram,
  'telegram-rich': telegram,
  whatsapp,
  teams,
  slack,
  'slack-markdown': slack,
  text: undefined,
  markdown: undefined,
};
const BLOCK = /^(?:blockquote|pre|h\d|li|small)$/;

/** What a body shows. Without a `platform`, which any of its targets names, the body's shape must tell. */
export function readRequest(body: unknown, platform?: TargetId): ChatRequest | undefined {
  if (platform) return RECEIVERS[platform]?.read(isRecord(body) ? body : {});
  if (!isRecord(body)) return undefined;
  return Object.values(RECEIVERS)
    .find((receiver) => receiver?.recognises(body))
    ?.read(body);
}

export const faultsOfText = ({ faults, path }: RequestText, say: Say): RequestFault[] =>
  (faults?.(say) ?? []).map(({ start, end, ...objection }) => ({ ...objection, path, range: { start, end } }));

export interface ReceivedRequest extends Pick<ChatRequest, 'target' | 'title'> {
  /** Each with the measure that its limit applies to, which may be that of the whole body. */
  texts: (RequestText & { gauge: Measurement })[];
  faults: RequestFault[];
}

const unlimited = (text: string): Measurement => ({ size: sizeOf(text, 'codepoints'), unit: 'codepoints' });

/** As `readRequest`, with every fault. `size` is that of the body as it was sent, in bytes. */
export function receiveRequest(
  body: unknown,
  { locale, platform, size }: { locale: Locale; platform?: TargetId; size?: number },
): ReceivedRequest | undefined {
  const request = readRequest(body, platform);
  if (!request) return undefined;
  const say = speaker(locale);
  const { target, title, texts, faults, measure } = request;
  const bytes = size ?? sizeOf(JSON.stringify(body ?? null), 'utf8');
  return {
    target,
    title,
    texts: texts.map((each) => ({ ...each, gauge: each.measure?.() ?? measure?.(bytes) ?? unlimited(each.text) })),
    faults: [...texts.flatMap((text) => faultsOfText(text, say)), ...(faults?.(say, bytes) ?? [])],
  };
}

interface ReceivedText {
  faults: Fault[];
  gauge: Measurement;
  /** What the reader sees, without its styles. */
  shown: string;
  /** The stretches of the text that are shown as they were typed, outside code and addresses. */
  literal: Range[];
}

/** What becomes of a text that is posted as it is, in its target's usual payload. */
export function receiveText(text: string, recipient: Recipient): ReceivedText {
  const { target, parseMode, locale } = recipient;
  const payload = TARGETS[target].payload?.({ title: '-', text });
  const body = payload && 'parse_mode' in payload ? { ...payload, parse_mode: parseMode ?? 'HTML' } : payload;
  const request = receiveRequest(body, { locale, platform: target });
  const faults = (request?.faults ?? [])
    // Whom a message notifies is for its sender's payload to say.
    .filter(({ kind }) => kind !== 'mention')
    .map(({ range = { start: 0, end: text.length }, ...objection }) => ({ ...objection, ...range }));
  const { view, literal } = read(readsMarkdown(recipient) ? judgedPart(text) : text, recipient);
  return { faults, gauge: request?.texts[0]?.gauge ?? unlimited(text), shown: textOf(view).trimEnd(), literal };
}

function textOf(node: Nodes): string {
  if (!('children' in node)) return node.type === 'text' ? node.value : '';
  const text = node.children.map(textOf).join('');
  return node.type === 'element' && BLOCK.test(node.tagName) && !text.endsWith('\n') ? `${text}\n` : text;
}
