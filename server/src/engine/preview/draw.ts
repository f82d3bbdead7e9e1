// The text of a message, in its target's dialect, to HTML that can neither run nor load anything.
import type { Nodes, Root } from 'hast';
import { sanitize, type Schema } from 'hast-util-sanitize';
import { toHtml } from 'hast-util-to-html';
import type { Settings } from '../options/settings';
import { readRequest } from '../receive';
import { element, OPENABLE } from '../receive/elements';
import { read, readsMarkdown } from '../receive/read';
import { isDirect } from '../senders/names';
import { payloadOf } from '../senders/routes';
import { SCHEMES } from '../targets';
import { markTags, Placeholders } from './placeholders';

const SCHEMA: Schema = {
  tagNames: [
    ...'blockquote h1 h2 h3 h4 h5 h6 hr li ol p pre table tbody td th thead tr ul'.split(' '),
    ...'a br code del em font mark small span strong sub sup u'.split(' '),
  ],
  attributes: {
    '*': [['className', 'undrawn', 'lost-break', 'tag', 'image', 'typed', 'mention', 'spoiler'], 'title'],
    a: [['href', OPENABLE], ['className', 'image'], 'target', 'rel'],
    code: [['className', /^language-/]],
    font: ['color'],
    ol: ['start'],
    td: ['align'],
    th: ['align'],
  },
  protocols: { href: SCHEMES },
};

export const safeHtml = (tree: Nodes): string => toHtml(sanitize(tree, SCHEMA));

/** `text` as the target would draw it. */
export function draw(text: string, settings: Settings): string {
  const source = text.replace(/^\uFEFF/, '');
  return safeHtml((readsMarkdown(settings) ? ofMarkdown : ofLines)(source, settings));
}

function ofMarkdown(text: string, settings: Settings): Root {
  const placeholders = new Placeholders(text, settings.tags);
  const { view } = read(placeholders.masked, settings);
  placeholders.restore(view);
  return view;
}

/** Our own request lets every mention that it sends notify. */
function mutedBySender(text: string, settings: Settings): Settings['muted'] {
  return isDirect(settings) ? readRequest(payloadOf(text, '-', settings), settings.target)?.texts[0]?.muted : undefined;
}

function ofLines(text: string, settings: Settings): Root {
  const drawn = element(
    'div',
    read(text, { ...settings, muted: settings.muted ?? mutedBySender(text, settings) }).view.children,
  );
  markTags(drawn, settings.tags);
  return { type: 'root', children: drawn.children };
}
