// Turns a Markdown tree into what a target draws of it.
import type { List, Nodes, Parents, PhrasingContent, Root, RootContent } from 'mdast';
import type { Range } from '../../types';
import { notifying } from '../elements';
import { extend } from '../fault';
import { drawnToken } from '../tokens';
import { element, text, type Client } from './client';
import { showsTyped, withHtmlDrawn } from './html';
import { rangeOf } from './nodes';

const FLOW_PARENTS = new Set(['root', 'blockquote', 'listItem']);

/**
 * Rewrites `root` in place. What the target does not document is shown as its source text, and flagged.
 * Gives the stretches that are shown as they were typed.
 */
export function restrictToTarget(root: Root, source: string, client: Client): Range[] {
  const { say, draws, isLimited, flag, undrawn } = client;
  const { dialect, links, mentions, tokens, uploads } = client.target;
  const numbering = dialect.printer === 'markdown' ? dialect.numbering : undefined;
  const sourceOf = (node: Nodes) => source.slice(rangeOf(node).start, rangeOf(node).end);
  const patterns = [mentions?.written, tokens].flatMap((pattern) => pattern?.source ?? []);
  const tokenPattern = new RegExp(`((?=<[@#!])(?:${patterns.join('|') || '(?!)'}))`);
  const literal: Range[] = [];
  const noteLiteral = ({ position }: Nodes) => {
    if (position) extend(literal, position.start.offset ?? 0, position.end.offset ?? 0);
  };

  function rewriteChildren(parent: Parents): void {
    const isFlow = FLOW_PARENTS.has(parent.type);
    const children = parent.children.flatMap((child) => rewrite(child, isFlow));
    parent.children = isFlow ? children : withHtmlDrawn(children as PhrasingContent[], client);
  }

  function rewrite(node: RootContent, isFlow: boolean): RootContent[] {
    if (node.position && isShownAsSource(node)) {
      noteLiteral(node);
      const shown = undrawn(sourceOf(node));
      return [isFlow ? { type: 'paragraph', children: [shown] } : shown];
    }
    if (node.type === 'text') {
      noteLiteral(node);
      return withTokens(node.value, sourceOf(node));
    }
    if (node.type === 'html' && tokenPattern.test(node.value)) {
      const drawn = withTokens(node.value, node.value);
      return isFlow ? [{ type: 'paragraph', children: drawn }] : drawn;
    }
    if (node.type === 'html' && showsTyped(node.value, client)) noteLiteral(node);
    if (node.type === 'html' && !isLimited && /^<!--(?:(?!-->)[^])*-->\s*$/.test(node.value)) return [];
    if (node.type === 'html' && isFlow) return [{ type: 'paragraph', children: withHtmlDrawn([node], client) }];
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

  rewriteChildren(root);
  return literal;
}
