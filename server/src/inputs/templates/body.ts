// A template of a request's JSON: its rendering is parsed, and read as the platform would read it.
import {
  byPosition,
  field,
  receiveRequest,
  removal,
  replacement,
  shifted,
  speaker,
  stringField,
} from '../../engine/service';
import type { Manner, Range, Settings, TargetId } from '../../engine/service';
import { embed, within, type Embedded } from '../embedded';
import { unescapes } from '../escapes';
import { nodeAt, outline, stringAt } from '../json/outline';
import { parseJson } from '../json/parse';
import type { LogSettings } from '../logs/settings';
import type { Fault } from './notes';
import type { Standing } from './template-file';

export type Addressee = Pick<Settings, keyof Manner>;

export interface Body {
  /** The texts that it shows, in the template. Absent for JSON that is broken, or that is no request that we know. */
  message?: Embedded;
  to?: Addressee;
  /** What is wrong with it apart from those texts and their size. */
  fault?: Fault;
}

export function readBody(rendered: Embedded, from: number, settings: LogSettings, part?: Standing['part']): Body {
  const { locale } = settings;
  const say = speaker(locale);
  const json = rendered.text.slice(from);
  const inTemplate = (range: Range) => rendered.toSource(shifted({ start: range.start, end: range.end }, from));
  const { value, fault: broken } = parseJson(json, false);
  if (broken) {
    const message = say(
      `The body is not valid JSON (${broken.reason}), so the message is refused.`,
      `请求体不是有效的 JSON（${broken.chineseReason}），消息会被拒收。`,
    );
    const start = Math.max(0, Math.min(broken.start, json.length - 1));
    return { fault: { rule: 'refused-message', message, ...inTemplate({ start, end: start + 1 }) } };
  }

  const body = part ? { [part.key]: value } : value;
  const request =
    receiveRequest(body, { locale, platform: part?.platform }) ??
    receiveRequest(body, { locale, platform: likelyPlatform(body, settings) });
  if (!request) return {};
  const root = outline(json);
  const rangeAt = (path: readonly (string | number)[]) => nodeAt(root, part ? path.slice(1) : path);
  const refusal = request.faults.find(({ kind, refused }) => refused && kind !== 'size' && kind !== 'syntax');
  const at = refusal && rangeAt(refusal.path);
  const fault: Fault | undefined = refusal &&
    at && {
      rule: 'refused-message',
      message: refusal.message,
      ...inTemplate(at.key ?? { start: at.start, end: at.start + 1 }),
    };
  const [first] = request.texts;
  if (!first) return { fault };

  const outer = joined(json, request.texts.map(({ path }) => rangeAt(path)).sort(byPosition), from);
  const texts = first.inner ? within(outer, stringAt(outer.text, nodeAt(outline(outer.text), first.inner))) : outer;
  const origin = { type: 'rendering', items: [], body } as const;
  return { message: { ...within(rendered, texts), origin }, to: addresseeOf(first, request.texts), fault };
}

/** The texts are read as one, in the manner of the one that draws most, so that none gets a false warning. */
function addresseeOf(first: Manner, texts: Manner[]): Addressee {
  const marked = texts.filter(({ parseMode }) => parseMode !== 'none');
  const richest = marked.find(({ variant }) => !variant) ?? marked.find(({ variant }) => variant !== 'lark_md');
  const { target, parseMode = 'HTML', variant } = richest ?? marked[0] ?? first;
  // Of a mention that stands twice, the first counts: an embed comes after the content.
  const muted = Object.fromEntries(texts.flatMap((text) => Object.entries(text.muted ?? {})).reverse());
  return { target, parseMode, variant, muted };
}

/** Of a body whose shape does not tell, such as `{"text": …}`. */
function likelyPlatform(body: unknown, { target, isTargetChosen }: LogSettings): TargetId | undefined {
  if (/^(?:text|post)$/.test(stringField(body, 'msg_type') ?? '')) return 'feishu';
  if (stringField(body, 'msgtype') === 'link') return 'dingtalk';
  if (stringField(body, 'msgtype') === 'text') {
    // The two write plain text alike, and differ only in how they mention.
    const mentions = ['mentioned_list', 'mentioned_mobile_list'].some((key) => field(body, 'text', key));
    return mentions || (target.startsWith('wecom') && !field(body, 'at')) ? 'wecom' : 'dingtalk';
  }
  const usual = stringField(body, 'content') ? 'discord' : stringField(body, 'text') ? 'slack' : undefined;
  return usual && isTargetChosen ? target : usual;
}

/** The strings of `json` at these ranges, with an empty line between them. */
function joined(json: string, strings: Range[], base: number): Embedded {
  let closed = 0;
  const edits = strings.flatMap(({ start, end }) => {
    const content = { start: start + 1, end: end - 1 };
    const seam = replacement({ start: closed, end: content.start }, closed > 0 ? '\n\n' : '');
    closed = content.end;
    return [seam, ...unescapes(json, content)];
  });
  return embed(json, [...edits, removal({ start: closed, end: json.length })], base);
}
