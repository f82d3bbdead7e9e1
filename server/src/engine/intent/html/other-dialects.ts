// A model writes for whatever it was last trained on: Slack or GitHub, say.
import type { InlineIntent } from '../../markdown/inline/reader';
import { literalOf, nodeOf } from '../../markdown/node';
import { speakerOf } from '../../text/locale';
import { decodeHtml } from './elements';
import { linkTo } from './inline';

const SLACK_LINK =
  /<((?:[a-z]{2,12}:\/\/|(?:mailto|tel|javascript|vbscript):)[^\s<>|]{1,2000})\|([^<>\r\n]{1,1000})>/iy;

const ALERTS: Partial<Record<string, readonly [english: string, chinese: string]>> = {
  NOTE: ['Note', '说明'],
  TIP: ['Tip', '提示'],
  IMPORTANT: ['Important', '重要'],
  WARNING: ['Warning', '警告'],
  CAUTION: ['Caution', '注意'],
};

/** Slack's `<address|label>`. */
export const slackLink: InlineIntent = {
  name: 'slack-link',
  change: 'html',
  at: '<',
  span(reader, start) {
    SLACK_LINK.lastIndex = start;
    const [source, { length } = ''] = SLACK_LINK.exec(reader.text) ?? [];
    if (source === undefined) return undefined;
    const address = (reader.options.source ?? reader.text).slice(start + 1, start + 1 + length).replace(/\\$/, '');
    const end = start + source.length;
    const link = nodeOf('element', start, end, { content: { start: start + length + 2, end: end - 1 } });
    reader.deviate(slackLink, link);
    return linkTo(decodeHtml(address), link);
  },
};

/** GitHub's `> [!NOTE]`, as a bold label in the language of its quote. */
export const alertLabel: InlineIntent = {
  name: 'alert-label',
  change: 'html',
  at: '[',
  span(reader, start) {
    const { text } = reader;
    if (start > 0) return undefined;
    const [source = '', name = '', title] = /^\[!(\w+)\](?![([])[-+]?[ \t]*(?=([^\r\n])?)/.exec(text) ?? [];
    const label = ALERTS[name.toUpperCase()];
    if (!label) return undefined;
    const say = speakerOf(text);
    const end = name.length + '[!]'.length;
    reader.deviate(alertLabel, { start, end: source.length });
    return [
      nodeOf('strong', start, end, { content: { start: 2, end: end - 1 }, guessed: true }),
      literalOf({ start: 2, end: end - 1 }, say(...label)),
      literalOf({ start: end, end: source.length }, title ? say(': ', '：') : ''),
    ];
  },
};
