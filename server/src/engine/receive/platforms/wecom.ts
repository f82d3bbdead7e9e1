// A group robot's webhook, and an app's message.
import type { Say } from '../../text/locale';
import { field, listField, stringField } from '../../text/unknown';
import { noText, textIn, unknownType, type Receiver } from '../request';
import { notified } from '../rows';

const WITH_TEXT = /^(?:text|markdown|markdown_v2)$/;
const WITHOUT_TEXT = /^(?:image|news|mpnews|file|voice|video|textcard|template_card|miniprogram_notice)$/;
const MENTION_LISTS = ['mentioned_list', 'mentioned_mobile_list'];

export const wecom: Receiver = {
  // DingTalk's body differs only in having `text` where this has `content`.
  recognises(body) {
    const type = stringField(body, 'msgtype') ?? '';
    const isOwn = type === 'text' ? 'agentid' in body : WITH_TEXT.test(type);
    return isOwn && field(body, type, 'content') !== undefined && field(body, type, 'text') === undefined;
  },
  read(body) {
    const type = stringField(body, 'msgtype') ?? '';
    const target = type === 'markdown_v2' ? 'wecom-v2' : 'wecom';
    if (WITHOUT_TEXT.test(type)) return { target, texts: [] };
    if (!WITH_TEXT.test(type)) return { target, texts: [], faults: (say) => [unknownType('msgtype', target, say)] };
    const [isPlain, isFromApp] = [type === 'text', 'agentid' in body];
    const cut = (say: Say) => say('WeCom cuts it at 2,048', '企业微信会在 2,048 处截断');
    const texts = textIn(
      body,
      [],
      [type, 'content'],
      { target, parseMode: isPlain ? 'none' : undefined },
      { max: isPlain || isFromApp ? 2048 : 4096, unit: 'utf8', outcome: isPlain && isFromApp ? cut : undefined },
    );
    const ids = isPlain && !isFromApp ? MENTION_LISTS.flatMap((key) => listField(body, type, key)) : [];
    const rows = [...texts, ...notified(ids.map(String))];
    return { target, texts, rows, faults: (say) => (texts.length > 0 ? [] : [noText([type, 'content'], target, say)]) };
  },
};
