// Slack's and Discord's markup in angle brackets: mentions, channels, emoji, times and commands.
import type { Properties } from 'hast';
import type { Say } from '../text/locale';
import { notifying } from './elements';
import type { Muting } from './manner';

/** What stands for a token. Only the platform knows the name behind an id, or the reader's time zone. */
export function drawnToken(token: string, say: Say, muted?: Muting): { label: string; properties: Properties } {
  const [inner = '', given] = token.slice(1, -1).split('|');
  const plain = (label: string) => ({ label, properties: { className: ['tag'] } });
  if (inner.startsWith('!date^')) return plain(given ?? '');
  if (inner.startsWith('#')) return plain(`#${given ?? inner.slice(1)}`);
  if (inner.startsWith('/')) return plain(inner.replace(/:\d+$/, ''));
  if (/^a?:/.test(inner)) return plain(inner.replace(/^a|\d+$/g, ''));
  if (inner.startsWith('t:')) {
    const time = new Date(parseInt(inner.slice(2)) * 1000);
    return plain(Number.isNaN(time.getTime()) ? token : `${time.toISOString().slice(0, 16).replace('T', ' ')} UTC`);
  }
  return { label: `@${(given ?? inner).replace(/^[@!][!&]?/, '')}`, properties: notifying(say, muted) };
}
