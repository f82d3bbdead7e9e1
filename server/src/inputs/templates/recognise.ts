// What a template's own text says about who sends it and where to.
import {
  applyEdits,
  findTags,
  receiveRequest,
  removal,
  type Options,
  type SenderId,
  type TargetId,
} from '../../engine/service';
import { parseJson } from '../json/parse';

/** Fields and functions that only one program has, in the order in which they are believed. */
const SIGNS: [SenderId, RegExp][] = [
  ['prometheus-webhook-dingtalk', /\.AtMobiles\b|define\s+"ding\.link\./],
  [
    'grafana',
    /\.(?:SilenceURL|DashboardURL|PanelURL|ValueString)\b|(?<![\w.$])(?:coll\.[DSA]|data\.(?:To)?JSON|tmpl\.[EI])/,
  ],
  ['prometheus-alert', /\b(?:GetCSTtime|GetTimeDuration)\b/],
  [
    'alertmanager',
    /\.(?:Common(?:Labels|Annotations)|GroupLabels|ExternalURL|GeneratorURL|Alerts\.(?:Firing|Resolved))\b/,
  ],
  ['nightingale', /\$event\.[A-Z]\w*(?:Name|JSON|Time|Value|Severity)|\$event\.Severity|\.IsRecovered\b/],
];
/** Any program may have a list of this name, so it takes a field of an alert too. */
const LISTS: [SenderId, list: RegExp, field: RegExp][] = [
  ['alertmanager', /\.Alerts\b/, /\.(?:Labels|Annotations|StartsAt|EndsAt|Fingerprint|Status)\b/],
  ['prometheus-alert', /(?<![\w)\]])(?:\$\w*)?\.alerts\b/, /\.(?:labels|annotations|startsAt)\b/],
];
/** prometheus-webhook-dingtalk has none of these. */
const LATER_FUNCTIONS = /(?<![\w.$"])(?:tz|since|trimSpace|humanizeDuration)\b/;

const PLATFORMS: [TargetId, RegExp][] = [
  ['telegram', /telegram/i],
  ['slack', /slack/i],
  ['discord', /discord/i],
  ['feishu', /feishu|lark/i],
  ['wecom', /wecom|wechat|weixin/i],
  ['dingtalk', /(?<![a-z])ding(?:talk|ding|\.)/i],
];

/** The platform in the name of a file or a block, as in "slack.myorg.text". */
export const platformNamed = (name: string): TargetId | undefined => PLATFORMS.find(([, sign]) => sign.test(name))?.[0];

/** The alerting program that `text` is written for, and the target that `name` or its blocks name. */
export function recognise(text: string, name: string, chosen: Options): Pick<Options, 'sender' | 'target'> | undefined {
  const tags = findTags(text, 'multiline')
    .map(({ start, end }) => text.slice(start, end))
    .join('');
  const [program] =
    SIGNS.find(([, sign]) => sign.test(tags)) ??
    LISTS.find(([, list, field]) => list.test(tags) && field.test(tags)) ??
    [];
  if (!program) return undefined;
  const blocks = Array.from(tags.matchAll(/define\s+"([^"]*)"/g), ([, block = '']) => block);
  const named = [name, ...blocks].map(platformNamed).find(Boolean);
  const sender = program === 'alertmanager' ? rendererFor(chosen.target ?? named, tags) : program;
  return { sender, ...(named && { target: named }) };
}

/** Alertmanager has no receiver for DingTalk or Feishu, so an adapter renders its data there. */
function rendererFor(target: TargetId = 'dingtalk', tags: string): SenderId {
  if (target.startsWith('dingtalk')) return LATER_FUNCTIONS.test(tags) ? 'alertmanager' : 'prometheus-webhook-dingtalk';
  return /^(?:telegram|slack|discord|wecom|teams)$/.test(target) ? 'alertmanager' : 'direct';
}

const JSON_START = /^\s*(?:\[\s*)?\{\s*"[^"\n]*"\s*:/;
const JSON_TOKEN = /"(\w+)"\s*:|"(?:\\.|[^"\\])*"|[[\]{}]/g;
const REQUEST_KEY = /^(?:msg_?type|msgKey|chat_id|parse_mode|text|content|blocks|attachments|embeds)$/;

const withoutTags = (text: string): string => applyEdits(text, findTags(text, 'multiline').map(removal));

/** Whether it has tags, and makes JSON. */
export function isJsonTemplate(text: string): boolean {
  const rest = withoutTags(text);
  return rest !== text && JSON_START.test(rest);
}

export function isRequestTemplate(text: string): boolean {
  if (!isJsonTemplate(text)) return false;
  let depth = 0;
  // It is no JSON yet, so only its brackets can tell which keys are the body's own.
  for (const [token, key] of withoutTags(text).matchAll(JSON_TOKEN)) {
    if (!token.startsWith('"')) depth += '[{'.includes(token) ? 1 : -1;
    else if (depth === 1 && REQUEST_KEY.test(key ?? '')) return true;
  }
  return false;
}

/** The platform that a request's template is for, as far as its keys tell. */
export const requestTarget = (text: string): TargetId | undefined =>
  receiveRequest(parseJson(withoutTags(text), true).value, { locale: 'en' })?.target;

/** Whether it is for a chat, however much it looks like code: an alerting program's template, or one of a request. */
export const isChatTemplate = (text: string): boolean =>
  isRequestTemplate(text) || recognise(text, '', {}) !== undefined;
