// Turns a Markdown tree into what a target draws of it.
import type { List, Nodes, Parents, PhrasingContent, Root, RootContent, Text } from 'mdast';
import { closedUp, speaker } from '../../text/locale';
import { closesFont, fontAttributes, isBreakTag } from '../../message/tags';
import { draws as targetDraws, isVerbatim, platformName, TARGETS } from '../../targets';
import type { Construct } from '../../targets/target';
import type { Range } from '../../types';
import { notifying } from '../elements';
import { extend, type Recipient } from '../fault';

const HTML_TOKEN = /(<\/?(?:font|at?)\b[^<>]*>|<br\s*\/?>)/i;
const MENTIONED_ID = /([\w.+$-]+)["']?\s*>$/;
const FLOW_PARENTS = new Set(['root', 'blockquote', 'listItem']);
const MAX_FONT_DEPTH = 20;
const MAX_ID_LENGTH = 100;

const text = (value: string): Text => ({ type: 'text', value });

/** Emphasis is only the carrier: `data` says which element it becomes. */
const element = (hName: string, hProperties: Record<string, string | string[]>, children: PhrasingContent[]) =>
  ({ type: 'emphasis', data: { hName, hProperties }, children }) as const;

/**
 * Rewrites `root` in place. What the target does not document is shown as its source text, and flagged.
 * Gives the stretches that are shown as they were typed.
 */
export function restrictToTarget(root: Root, source: string, { target, locale, keep = [] }: Recipient): Range[] {
  const { font, dialect, links, mentions, look } = TARGETS[target];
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
    if (node.type === 'text') return withMentions(node);
    if (node.type === 'html' && !isLimited && /^<!--(?:(?!-->)[^])*-->\s*$/.test(node.value)) return [];
    if (node.type === 'html' && isFlow) return [{ type: 'paragraph', children: withHtmlDrawn([node]) }];
    const isUnderlined = node.type === 'heading' && isLimited && /[\r\n]/.test(sourceOf(node));
    if (isUnderlined || (node.type === 'thematicBreak' && !draws('rule'))) node.data = { hProperties: flag };
    if ('children' in node) rewriteChildren(node);
    if (node.type === 'list') renumber(node);
    if (node.type === 'listItem' && typeof node.checked === 'boolean' && node.children[0]?.type === 'paragraph') {
      const [typed, box] = node.checked ? ['[x]', '☑'] : ['[ ]', '☐'];
      node.children[0].children.unshift(isLimited ? undrawn(typed) : text(box), text(' '));
      node.checked = null;
    }
    return [node];
  }

  function isShownAsSource(node: Nodes): boolean {
    const { type } = node;
    if (type === 'table' || type === 'code' || type === 'emphasis' || type === 'image') return !draws(type);
    if (type === 'link') return sourceOf(node).startsWith('[') && links?.test(node.url) === false;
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

  const isMention = (tag: string) => mentions?.written !== undefined && tag.match(mentions.written)?.[0] === tag;
  const nameIn = (tag: string) => text(`@${MENTIONED_ID.exec(tag.slice(-MAX_ID_LENGTH))?.[1] ?? ''}`);

  /** Of a platform whose mentions are not HTML. One that was escaped is text. */
  function withMentions(node: Text): PhrasingContent[] {
    const escapes = dialect.printer === 'markdown' && dialect.escapes !== 'none';
    if (escapes || !mentions?.written) return withLostBreaks(node.value);
    return node.value
      .split(new RegExp(`(${mentions.written.source})`))
      .flatMap((part, index) => (index % 2 ? element('span', notifying(say), [nameIn(part)]) : withLostBreaks(part)));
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
      const color = node.type === 'html' && open.length < MAX_FONT_DEPTH && colourOf(node.value);
      if (typeof color === 'string') {
        const coloured = element('font', { color }, []);
        siblings.push(coloured);
        open.push(coloured.children);
      } else if (node.type !== 'html') siblings.push(node);
      else if (isMention(node.value) && node.value.startsWith('</') === Boolean(mention)) {
        // Without a name between its tags, the platform looks one up.
        mention = mention ? undefined : tokens[index + 1]?.type === 'html' ? [nameIn(node.value)] : [];
        if (mention) siblings.push(element('span', notifying(say), mention));
      } else if (open.length > 0 && closesFont(node.value)) open.pop();
      else if (draws('break-tag') && isBreakTag(node.value)) siblings.push({ type: 'break' });
      else siblings.push(node.value.includes('<') ? undrawn(node.value) : text(node.value));
    }
    return result;
  }

  function isShownAsTyped(token: PhrasingContent): boolean {
    if (token.type !== 'html' || !isLimited) return false;
    const { value } = token;
    const isFont = colourOf(value) !== undefined || (font !== undefined && closesFont(value));
    return !isFont && !isMention(value) && !(draws('break-tag') && isBreakTag(value));
  }

  /** Of a tag that is drawn. A colour whose name we do not know is the text's own. */
  function colourOf(tag: string): string | undefined {
    const attributes = fontAttributes(tag);
    if (!attributes || (isLimited && font?.(attributes) === undefined)) return undefined;
    const colour = /^[#\w]*/.exec([...attributes].find(([name]) => /^color$/i.test(name))?.[1] ?? '')?.[0] ?? '';
    return look.colours?.get(colour) ?? colour;
  }

  rewriteChildren(root);
  return literal;
}

function tokensOf(node: PhrasingContent): PhrasingContent[] {
  if (node.type !== 'html') return [node];
  return node.value.split(HTML_TOKEN).flatMap((token) => (token ? { type: 'html', value: token } : []));
}
