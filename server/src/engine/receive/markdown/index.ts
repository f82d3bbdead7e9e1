// What a platform that reads Markdown makes of a text.
import type { Image, ImageReference, Link, LinkReference } from 'mdast';
import { toHast, type State } from 'mdast-util-to-hast';
import { parseForRendering } from '../../markdown/render-tree';
import { Revision } from '../../text/revision';
import { anchor, picture } from '../elements';
import type { Reading, Recipient } from '../fault';
import { clientOf } from './client';
import { asHtml } from './extensions';
import { restrictToTarget } from './target-syntax';

export function readMarkdown(text: string, recipient: Recipient): Reading {
  const client = clientOf(recipient);
  const revision = new Revision(text, asHtml(text, client.target));
  const tree = parseForRendering(revision.text);
  const literal = restrictToTarget(tree, revision.text, client)
    .filter(({ start, end }) => revision.sourceOffset(start, 'end') < revision.sourceOffset(end, 'start'))
    .map((range) => revision.toSource(range));
  const { say } = client;
  const link = (state: State, node: Link | LinkReference) => anchor(addressOf(state, node), state.all(node), say);
  const image = (state: State, node: Image | ImageReference) => picture(addressOf(state, node), node.alt, say);
  const handlers = { link, linkReference: link, image, imageReference: image };
  return { view: toHast(tree, { handlers }) as Reading['view'], literal };
}

function addressOf(state: State, node: Link | Image | LinkReference | ImageReference): string {
  return 'url' in node ? node.url : (state.definitionById.get(node.identifier.toUpperCase())?.url ?? '');
}
