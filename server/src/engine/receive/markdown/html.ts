// The HTML tags that a platform draws inside Markdown: colours, spoilers, line breaks and mentions.
import type { PhrasingContent } from 'mdast';
import { closesFont, fontAttributes, isBreakTag } from '../../message/tags';
import { notifying } from '../elements';
import { element, text, type Client } from './client';

const KNOWN_TAG = /(<\/?(?:font|at?|tg-spoiler)\b[^<>]*>|<br\s*\/?>)/i;
const MENTIONED_ID = /([\w.+$-]+)["']?\s*>$/;
const MAX_DEPTH = 20;
const MAX_ID_LENGTH = 100;

const partsOf = (html: string): string[] => html.split(KNOWN_TAG).filter(Boolean);

/** Markdown gives `<font>` and `</font>` as siblings of the text between them. */
export function withHtmlDrawn(nodes: PhrasingContent[], client: Client): PhrasingContent[] {
  const result: PhrasingContent[] = [];
  const open: PhrasingContent[][] = [];
  const parts = nodes.flatMap<PhrasingContent | string>((node) => (node.type === 'html' ? partsOf(node.value) : node));
  let mention: PhrasingContent[] | undefined;
  for (const [index, part] of parts.entries()) {
    const siblings = mention ?? open.at(-1) ?? result;
    const opened = typeof part === 'string' && open.length < MAX_DEPTH && openedBy(part, client);
    if (typeof part !== 'string') siblings.push(part);
    else if (opened) {
      siblings.push(opened);
      open.push(opened.children);
    } else if (isMention(part, client) && part.startsWith('</') === Boolean(mention)) {
      // Without a name between its tags, the platform looks one up.
      mention = mention ? undefined : typeof parts[index + 1] === 'string' ? [nameIn(part)] : [];
      if (mention) siblings.push(element('span', notifying(client.say), mention));
    } else if (open.length > 0 && closes(part, client)) open.pop();
    else if (breaks(part, client)) siblings.push({ type: 'break' });
    else siblings.push(part.includes('<') ? client.undrawn(part) : text(part));
  }
  return result;
}

/** Whether the reader sees any of `html` as it was typed. */
export const showsTyped = (html: string, client: Client): boolean =>
  client.isLimited &&
  partsOf(html).some((part) => ![openedBy, closes, breaks, isMention].some((draws) => draws(part, client)));

/** A colour whose name we do not know is the text's own. */
function openedBy(tag: string, { target, draws, isLimited }: Client) {
  if (tag === '<tg-spoiler>' && draws('spoiler')) return element('span', { className: ['spoiler'] }, []);
  const attributes = fontAttributes(tag);
  if (!attributes || (isLimited && target.font?.(attributes) === undefined)) return undefined;
  const colour = /^[#\w]*/.exec([...attributes].find(([name]) => /^color$/i.test(name))?.[1] ?? '')?.[0] ?? '';
  return element('font', { color: target.look.colours?.get(colour) ?? colour }, []);
}

const closes = (tag: string, { target, draws, isLimited }: Client): boolean =>
  tag === '</tg-spoiler>' ? draws('spoiler') : closesFont(tag) && (target.font !== undefined || !isLimited);

const breaks = (tag: string, { draws }: Client): boolean => draws('break-tag') && isBreakTag(tag);

/** Of either tag of a pair such as `<at id=7></at>`, which a reply may hold or the target may write. */
function isMention(tag: string, { target: { mentions } }: Client): boolean {
  if (!/^<\/?at?\b/i.test(tag)) return false;
  return mentions?.written ? tag.match(mentions.written)?.[0] === tag : mentions?.users?.('').includes(tag) === true;
}

const nameIn = (tag: string) => text(`@${MENTIONED_ID.exec(tag.slice(-MAX_ID_LENGTH))?.[1] ?? ''}`);
