// Turns a Markdown tree into what a target draws of it.
import type { Properties } from 'hast';
import type { List, Nodes, Parents, PhrasingContent, Root, RootContent, Text } from 'mdast';
import { closedUp, speaker } from '../../text/locale';
import { closesFont, fontAttributes, isBreakTag } from '../../message/tags';
import { draws as targetDraws, isVerbatim, platformName, TARGETS } from '../../targets';
import type { Construct } from '../../targets/target';
import type { Range } from '../../types';
import { notifying } from '../elements';
import { extend, type Recipient } from '../fault';
import { drawnToken } from '../tokens';

const HTML_TOKEN = /(<\/?(?:font|at?|tg-spoiler)\b[^<>]*>|<br\s*\/?>)/i;
const MENTIONED_ID = /([\w.+$-]+)["']?\s*>$/;
const FLOW_PARENTS = new Set(['root', 'blockquote', 'listItem']);
const MAX_FONT_DEPTH = 20;
const MAX_ID_LENGTH = 100;

const text = (value: string): Text => ({ type: 'text', value });

/** Emphasis is only the carrier: `data` says which element it becomes. */
const element = (hName: string, hProperties: Properties, children: PhrasingContent[]) =>
  ({ type: 'emphasis', data: { hName, hProperties }, children }) as const;

/**
 * Rewrites `root` in place. What the target does not document is shown as its source text, and flagged.
 * Gives the stretches that are shown as they were typed.
 */
export function restrictToTarget(root: Root, source: string, { target, locale, keep = [] }: Recipient): Range[] {
  const { font, dialect, links, mentions, look, tokens: ownTokens, uploads } = TARGETS[target];
  const numbering = dialect.printer === 'markdown' ? dialect.numbering : undefined;
  const say = speaker(locale);
  const label = platformName(target, say);
  const draws = (construct: Construct) => targetDraws({ target, keep }, construct);
  const isLimited = !isVerbatim({ target });
  const flag = {
    className: ['undrawn'],
    title: say(`${label} does not document this syntax`, closedUp(`${label} 的文档未列出此语法`)),
  };
  const sourceOf = (node: Nodes) => source.slice(node.position?.start.offset ?? 0, node.position?.end.offset ?? 0);
  const undrawn = (value: string) => (isLimited ? element('span', flag, [text(value)]) : text(value));
  const patterns = [mentions?.written, ownTokens].flatMap((pattern) => pattern?.source ?? []);
  const tokenPattern = new RegExp(`((?=<[@#!])(?:${patterns.join('|') || '(?!)'}))`);
  const literal: Range[] = [];
  const noteLiteral = ({ position }: Nodes) => {
    if (position) extend(literal, position.start.offset ?? 0, position.end.offset ?? 0);
  };

  function rewriteChildren(parent: Parents): void {
    const isFlow = FLOW_PARENTS.has(parent.type);
    const children = parent.children.flatMap((child) => rewrite(child, isFlow));
    parent.children = isFlow ? children : withHtmlDrawn(children as PhrasingContent[]);
  }

  function rewrite(node: RootContent, isFlow: boolean): RootContent[] {
    if (node.position && isShownAsSource(node)) {
      noteLiteral(node);
      const shown = undrawn(sourceOf(node));
      return [isFlow ? { type: 'paragraph', children: [shown] } : shown];
    }
    if (node.type === 'text' || (node.type === 'html' && tokensOf(node).some(isShownAsTyped))) noteLiteral(node);
    if (node.type === 'text') return withTokens(node.value, sourceOf(node));
    if (node.type === 'html' && tokenPattern.test(node.value)) {
      const drawn = withTokens(node.value, node.value);
      return isFlow ? [{ type: 'paragraph', children: drawn }] : drawn;
    }
    if (node.type === 'html' && !isLimited && /^<!--(?:(?!-->)[^])*-->\s*$/.test(node.value)) return [];
    if (node.type === 'html' && isFlow) return [{ type: 'paragraph', children: withHtmlDrawn([node]) }];
    const isUnderlined = node.type === 'heading' && isLimited && /[\r\n]/.test(sourceOf(node));
    if (isUnderlined || (node.type === 'thematicBreak' && !draws('rule'))) node.data = { hProperties: flag };
    if ('children' in node) rewriteChildren(node);
    if (node.type === 'link' && isUserLink(node.url)) return [element('span', notifying(say), node.children)];
    if (node.type === 'list') renumber(node);
    if (node.type === 'listItem' && typeof node.checked === 'boolean' && node.children[0]?.type === 'paragraph') {
      const [typed, box] = node.checked ? ['[x]', '☑'] : ['[ ]', '☐'];
      node.children[0].children.unshift(draws('task') ? text(box) : undrawn(typed), text(' '));
      node.checked = null;
    }
    return [node];
  }

  const isUserLink = (url: string) =>
    url.startsWith('tg://user?') && mentions?.users?.('').includes('tg://user?') === true;

  function isShownAsSource(node: Nodes): boolean {
    const { type } = node;
    if (type === 'table' || type === 'code' || type === 'emphasis' || type === 'heading') return !draws(type);
    if (type === 'blockquote') return !draws('quote');
    if (type === 'image') return !draws(type) && !uploads?.test(node.url);
    if (type === 'link')
      return sourceOf(node).startsWith('[') && links?.test(node.url) === false && !isUserLink(node.url);
    if (type === 'footnoteReference' || type === 'footnoteDefinition') return true;
    if (type === 'inlineCode' || type === 'delete') return !draws(type === 'delete' ? 'strikethrough' : 'inline-code');
    return isLimited && ['definition', 'linkReference', 'imageReference'].includes(type);
  }

  function renumber(list: List): void {
    if (numbering === 'from-one') list.start = 1;
    if (numbering !== 'as-text') return;
    for (const item of list.children) {
      const marker = text(`${/^\S+/.exec(sourceOf(item))?.[0] ?? ''} `);
      const [first] = item.children;
      if (first?.type === 'paragraph') first.children.unshift(marker);
      else item.children.unshift({ type: 'paragraph', children: [marker] });
      item.data = { hProperties: { className: ['typed'] } };
    }
  }

  /** Of a tag that has a closing one, as `<at id=7></at>` has. */
  const isMention = (tag: string) =>
    /^<\/?at?\b/i.test(tag) &&
    (tag.match(mentions?.written ?? /$^/)?.[0] === tag || mentions?.users?.('').includes(tag));
  const nameIn = (tag: string) => text(`@${MENTIONED_ID.exec(tag.slice(-MAX_ID_LENGTH))?.[1] ?? ''}`);

  /** Draws the mentions and tokens that stand alone, such as `<@7>`. One that was escaped in `written` is text. */
  function withTokens(value: string, written: string): PhrasingContent[] {
    return value.split(tokenPattern).flatMap((part, index) => {
      const isLive = index % 2 === 1 && written.includes(part) && !written.includes(`\\${part}`);
      if (!isLive) return withLostBreaks(part);
      const { label, properties } = drawnToken(part, say);
      return element('span', properties, [text(label)]);
    });
  }

  function withLostBreaks(value: string): PhrasingContent[] {
    if (!isLimited) return [text(value)];
    const lost = {
      className: ['lost-break'],
      title: say('One newline does not break the line', '单个换行不会另起一行'),
    };
    const ending = (): PhrasingContent => (draws('newline') ? { type: 'break' } : element('span', lost, [text(' ')]));
    return value.split(/\r\n?|\n/).flatMap((line, index) => [...(index > 0 ? [ending()] : []), text(line)]);
  }

  /** Markdown gives `<font>` and `</font>` as siblings of the text between them. */
  function withHtmlDrawn(nodes: PhrasingContent[]): PhrasingContent[] {
    const result: PhrasingContent[] = [];
    const open: PhrasingContent[][] = [];
    const tokens = nodes.flatMap(tokensOf);
    let mention: PhrasingContent[] | undefined;
    for (const [index, node] of tokens.entries()) {
      const siblings = mention ?? open.at(-1) ?? result;
      const opened = node.type === 'html' && open.length < MAX_FONT_DEPTH && openedBy(node.value);
      if (opened) {
        siblings.push(opened);
        open.push(opened.children);
      } else if (node.type !== 'html') siblings.push(node);
      else if (isMention(node.value) && node.value.startsWith('</') === Boolean(mention)) {
        // Without a name between its tags, the platform looks one up.
        mention = mention ? undefined : tokens[index + 1]?.type === 'html' ? [nameIn(node.value)] : [];
        if (mention) siblings.push(element('span', notifying(say), mention));
      } else if (open.length > 0 && closes(node.value)) open.pop();
      else if (draws('break-tag') && isBreakTag(node.value)) siblings.push({ type: 'break' });
      else siblings.push(node.value.includes('<') ? undrawn(node.value) : text(node.value));
    }
    return result;
  }

  function isShownAsTyped(token: PhrasingContent): boolean {
    if (token.type !== 'html' || !isLimited) return false;
    const { value } = token;
    return (
      !openedBy(value) &&
      !closes(value) &&
      !tokenPattern.test(value) &&
      !isMention(value) &&
      !(draws('break-tag') && isBreakTag(value))
    );
  }

  const closes = (tag: string) =>
    (closesFont(tag) && (font !== undefined || !isLimited)) || (tag === '</tg-spoiler>' && draws('spoiler'));

  /** For a tag that is drawn. A colour whose name we do not know is the text's own. */
  function openedBy(tag: string) {
    if (tag === '<tg-spoiler>' && draws('spoiler')) return element('span', { className: ['spoiler'] }, []);
    const attributes = fontAttributes(tag);
    if (!attributes || (isLimited && font?.(attributes) === undefined)) return undefined;
    const colour = /^[#\w]*/.exec([...attributes].find(([name]) => /^color$/i.test(name))?.[1] ?? '')?.[0] ?? '';
    return element('font', { color: look.colours?.get(colour) ?? colour }, []);
  }

  rewriteChildren(root);
  return literal;
}

function tokensOf(node: PhrasingContent): PhrasingContent[] {
  if (node.type !== 'html') return [node];
  return node.value.split(HTML_TOKEN).flatMap((token) => (token ? { type: 'html', value: token } : []));
}
