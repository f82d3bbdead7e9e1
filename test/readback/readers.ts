// What a person sees of a message, by parsers that are not ours. TDLib is Telegram's own; the other two are the
// community's, so they are evidence and not proof.
import { parse as parseDiscord } from 'discord-markdown-parser';
import { getTdjson } from 'prebuilt-tdlib';
import { NodeType, parse as parseSlack } from 'slack-message-parser';
import tdl from 'tdl';

export interface View {
  runs: { text: string; styles: string[] }[];
  links: string[];
  /** On Telegram, the plain text that it makes a link of. */
  guessed?: string[];
  /** The markup of each mention. */
  notified: string[];
}

tdl.configure({ tdjson: getTdjson(), verbosityLevel: 0 });

const TELEGRAM_STYLES = {
  textEntityTypeBold: 'strong',
  textEntityTypeItalic: 'emphasis',
  textEntityTypeStrikethrough: 'delete',
  textEntityTypeSpoiler: 'spoiler',
  textEntityTypeCode: 'code',
  textEntityTypePre: 'code',
  textEntityTypePreCode: 'code',
  textEntityTypeTextUrl: 'link',
  textEntityTypeMentionName: 'link',
};

/** Throws what Telegram would refuse, or send without its formatting. */
function telegram(html: string): View {
  const parsed = tdl.execute({ _: 'parseTextEntities', text: html, parse_mode: { _: 'textParseModeHTML' } });
  if (parsed._ === 'error') throw new Error(parsed.message);
  const { text, entities } = parsed;
  if ([...text].length > 4096 || entities.length > 100) throw new Error('Too long');
  const stylesAt = (at) =>
    entities.flatMap(({ offset, length, type }) =>
      offset <= at && at < offset + length ? (TELEGRAM_STYLES[type._] ?? []) : [],
    );
  // It finds an @name by itself, and keeps it unless it overlaps code or a link.
  const isLive = ({ offset, length }) =>
    Array.from({ length }, (_, step) => stylesAt(offset + step)).every((all) => !/code|link/.test(all.join()));
  const found = tdl.execute({ _: 'getTextEntities', text }).entities.filter(isLive);
  return {
    runs: Array.from(text.matchAll(/[^]/gu), (match) => ({ text: match[0], styles: stylesAt(match.index) })),
    links: entities.flatMap(({ type }) => type.url ?? []),
    guessed: found
      .filter(({ type }) => /Url|Email/.test(type._))
      .map(({ offset, length }) => text.slice(offset, offset + length)),
    notified: [...entities, ...found]
      .filter(({ type }) => type._.startsWith('textEntityTypeMention'))
      .map(({ offset, length }) => text.slice(offset, offset + length)),
  };
}

const SLACK_STYLES = {
  [NodeType.Bold]: 'strong',
  [NodeType.Italic]: 'emphasis',
  [NodeType.Strike]: 'delete',
  [NodeType.Code]: 'code',
  [NodeType.PreText]: 'code',
};

function slack(mrkdwn: string): View {
  const view: View = { runs: [], links: [], notified: [] };
  const decoded = (text) =>
    text.replaceAll('∼', '~').replaceAll('&lt;', '<').replaceAll('&gt;', '>').replaceAll('&amp;', '&');
  const visit = (node, outer) => {
    const styles = outer.concat(SLACK_STYLES[node.type] ?? []);
    if (node.type === NodeType.Command || node.type === NodeType.UserLink) view.notified.push(node.source);
    if (node.type === NodeType.URL) view.links.push(decoded(node.url));
    const children = node.children ?? node.label;
    if (children) for (const child of children) visit(child, styles);
    else view.runs.push({ text: decoded(node.text ?? node.url ?? node.source), styles });
  };
  // Slack is reported to take a zero-width space for a word's edge, which this parser does not. And it takes a bare
  // ">" for a quote, where this parser wants the entity.
  visit(parseSlack(mrkdwn.replaceAll('\u200b', ' ').replace(/^>/gm, '&gt;')), []);
  return view;
}

const DISCORD_STYLES = {
  strong: 'strong',
  em: 'emphasis',
  strikethrough: 'delete',
  spoiler: 'spoiler',
  inlineCode: 'code',
  codeBlock: 'code',
};

function discord(content: string): View {
  const view: View = { runs: [], links: [], notified: [] };
  const visit = (node, outer) => {
    const styles = outer.concat(DISCORD_STYLES[node.type] ?? []);
    if (/^(?:user|role|everyone|here)$/.test(node.type)) view.notified.push(node.id ?? node.type);
    if (node.target) view.links.push(node.target);
    if (Array.isArray(node.content)) for (const child of node.content) visit(child, styles);
    else
      view.runs.push({ text: /^(?:br|newline)$/.test(node.type) ? '\n' : (node.content ?? node.name ?? ''), styles });
  };
  for (const node of parseDiscord(content, 'extended')) visit(node, []);
  return view;
}

export const READERS = { telegram, slack, discord };
