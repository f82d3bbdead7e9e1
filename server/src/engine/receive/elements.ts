// The elements that the drawings of all dialects share.
import type { Element, ElementContent, Properties, Text } from 'hast';
import type { Say } from '../text/locale';
import { SCHEMES } from '../targets';
import type { Muting } from './manner';

const WEB_ADDRESS = /^https?:\/\/(?:[^/?#\\]*@)?([^/?#\\]+)/i;
export const OPENABLE = new RegExp(`^(?:${SCHEMES.join('|')}):`);

export const text = (value: string): Text => ({ type: 'text', value });

export const element = (tagName: string, children: ElementContent[], properties: Properties = {}): Element => ({
  type: 'element',
  tagName,
  properties,
  children,
});

/** The tooltip is the real address, whatever title the link was given. */
export function anchor(address: string, children: ElementContent[], say: Say, className?: string[]): Element {
  const href = address.replace(/^\w+:/, (scheme) => scheme.toLowerCase());
  const title = OPENABLE.test(href) ? address : say(`Does not open: ${address}`, `无法打开：${address}`);
  return element('a', children, { className, href, title, target: '_blank', rel: ['noreferrer'] });
}

/** An image is a link until the user asks for it, since loading it tells its host who is reading. */
export function picture(address: string, alt: string | null | undefined, say: Say): Element {
  const host = WEB_ADDRESS.exec(address)?.[1];
  const words = [say('Image', '图片'), alt, host].filter(Boolean).join(' · ');
  const image = anchor(address, [text(words)], say, ['image']);
  return host ? image : { ...image, tagName: 'span' };
}

/** The properties of a mention that is drawn as one. One that was made inert is plain text. */
export function notifying(say: Say, muted?: Muting): Properties {
  if (muted === 'surely') return { className: ['tag'], title: say('This notifies nobody', '不会提醒任何人') };
  const title = muted
    ? say('This may notify: allowed_mentions does not say', '可能会发出提醒：未设置 allowed_mentions')
    : say('This notifies', '会发出提醒');
  return { className: ['mention'], title };
}
