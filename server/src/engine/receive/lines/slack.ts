// What Slack draws of mrkdwn.
import { anchor, element, text } from '../elements';
import { bareAddress, token, type Form, type Syntax } from './scan';

const decoded = (source: string): string =>
  source.replaceAll('&lt;', '<').replaceAll('&gt;', '>').replaceAll('&amp;', '&');

/** A style needs one of these outside each of its markers. Chinese, and its punctuation, will not do. */
const EDGE = String.raw`[\s\u200b!-/:-@[-\x60{-~]`;

/** A doubled marker is no style of its own: `**a**` is a bold "a" between two stars. */
const style = (marker: string, tagName: string): Form => [
  new RegExp(
    String.raw`(?<=^|${EDGE})${marker}(?![\s\u200b${marker}])(.{1,4000}?)(?<![\s\u200b])${marker}(?=$|${EDGE})`,
    'y',
  ),
  ([, inner = ''], { inline }) => element(tagName, inline(inner)),
];

export const STYLES = [style(String.raw`\*`, 'strong'), style('_', 'em'), style('~', 'del')];

const ENTITY: Form = [/&(?:lt|gt|amp);/y, ([entity = '']) => text(decoded(entity))];

/** A text without mrkdwn is escaped all the same. */
export const plainSlack: Syntax = { blocks: [], inlines: [ENTITY, bareAddress(decoded)] };

export const slack: Syntax = {
  blocks: [
    [/```\n?([^]+?)\n?```\n?/y, ([, code = '']) => element('pre', [element('code', [text(decoded(code))])])],
    [
      /(?<=^|\n)(?:(?:>|&gt;).*\n?)+/y,
      ([quoted = ''], { inline }) => element('blockquote', inline(quoted.replace(/^(?:>|&gt;) ?/gm, ''))),
    ],
  ],
  inlines: [
    [/`([^`\n]+)`/y, ([, code = '']) => element('code', [text(decoded(code))])],
    token(/<(?:[@#!][\w^]+|!date\^[^<>|]+)(?:\|[^<>]*)?>/),
    [
      /<(\w+:[^\s<>|]+)(?:\|([^<>]*))?>/y,
      ([, address = '', label = address], { say }) => anchor(decoded(address), [text(decoded(label))], say),
    ],
    ENTITY,
    ...STYLES,
    bareAddress(decoded),
  ],
};
