// The mentions that are no part of a dialect's own markup.
import type { ElementContent, Properties } from 'hast';
import { element, notifying, text } from './elements';
import type { Form } from './lines/scan';

const AT_SIGN = /(@所有人|@\+?[\w-]*\w)/;

/** In Feishu's plain text. Without a name between the tags, the platform looks one up. */
export const FEISHU_MENTION: Form = [
  /<at\s+user_id\s*=\s*["']?([\w-]+)["']?\s*>([^<>]*)<\/at>/y,
  ([, id = '', name = ''], { say }) => element('span', [text(`@${name || id}`)], notifying(say)),
];

/** To DingTalk, "@id" is a mention only where the request lists it. */
export function withListed(nodes: ElementContent[], listed: string[], properties: Properties): ElementContent[] {
  return nodes.flatMap((node): ElementContent[] => {
    if (node.type === 'element') return [{ ...node, children: withListed(node.children, listed, properties) }];
    return node.value
      .split(AT_SIGN)
      .map((part) => (listed.includes(part) ? element('span', [text(part)], properties) : text(part)));
  });
}
