// The HTML tags that a platform draws inside Markdown: styles, colours, spoilers, line breaks and mentions.
import type { PhrasingContent } from 'mdast';
import { closesFont, fontAttributes, isBreakTag } from '../../message/tags';
import { notifying } from '../elements';
import { element, text, type Client } from './client';

const TAG = /(<\/?[a-z][\w-]*(?:\s[^<>]*|\/)?>)/i;
const SYNONYMS: Partial<Record<string, string>> = { b: 'strong', i: 'em', ins: 'u', s: 'del', strike: 'del' };
const MENTIONED_ID = /([\w.+$-]+)["']?\s*>$/;
const MAX_DEPTH = 20;
const MAX_ID_LENGTH = 100;

const partsOf = (html: string): string[] => html.split(TAG).filter(Boolean);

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
      // Feishu shows the address of a link that has no label.
      if (opened.type === 'link' && parts[index + 1] === '</a>') opened.children.push(text(opened.url));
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

/** The name of a tag that is one of the target's `elements`. */
const elementName = (tag: string, { target }: Client): string | undefined =>
  target.elements?.find((name) => name === /^<\/?([\w-]+)/.exec(tag)?.[1]?.toLowerCase());

function ownElement(name: string, tag: string, { say }: Client) {
  if (name === 'a') {
    const url = /\shref\s*=\s*["']?([^\s"'>]*)/i.exec(tag)?.[1] ?? '';
    return { type: 'link' as const, url, children: [] as PhrasingContent[] };
  }
  const title = name === 'tg-math' ? say('This is typeset as a formula', '会排版为公式') : undefined;
  const isStandIn = name === 'tg-math' || name === 'text-tag';
  return isStandIn ? element('span', { className: ['tag'], title }, []) : element(SYNONYMS[name] ?? name, {}, []);
}

/** A colour whose name we do not know is the text's own. */
function openedBy(tag: string, client: Client) {
  const { target, draws, isLimited } = client;
  const name = elementName(tag, client);
  if (name && !tag.startsWith('</')) return ownElement(name, tag, client);
  if (tag === '<tg-spoiler>' && draws('spoiler')) return element('span', { className: ['spoiler'] }, []);
  const attributes = fontAttributes(tag);
  if (!attributes || (isLimited && target.font?.(attributes) === undefined)) return undefined;
  const colour = /^[#\w]*/.exec([...attributes].find(([name]) => /^color$/i.test(name))?.[1] ?? '')?.[0] ?? '';
  return element('font', { color: target.look.colours?.get(colour) ?? colour }, []);
}

function closes(tag: string, client: Client): boolean {
  const { target, draws, isLimited } = client;
  if (tag === '</tg-spoiler>') return draws('spoiler');
  if (closesFont(tag)) return target.font !== undefined || !isLimited;
  return tag.startsWith('</') && elementName(tag, client) !== undefined;
}

const breaks = (tag: string, { draws }: Client): boolean => draws('break-tag') && isBreakTag(tag);

/** Of either tag of a pair such as `<at id=7></at>`, which a reply may hold or the target may write. */
function isMention(tag: string, { target: { mentions } }: Client): boolean {
  if (!/^<\/?at?\b/i.test(tag)) return false;
  return mentions?.written ? tag.match(mentions.written)?.[0] === tag : mentions?.users?.('').includes(tag) === true;
}

const nameIn = (tag: string) => text(`@${MENTIONED_ID.exec(tag.slice(-MAX_ID_LENGTH))?.[1] ?? ''}`);
