// What the reader sees of a text, in any target's dialect.
import { speaker } from '../text/locale';
import { TARGETS } from '../targets';
import { notifying } from './elements';
import type { Reading, Recipient } from './fault';
import { discord } from './lines/discord';
import { bareAddress, scan, type Syntax } from './lines/scan';
import { plainSlack, slack } from './lines/slack';
import { whatsapp } from './lines/whatsapp';
import { readMarkdown } from './markdown';
import { FEISHU_MENTION, withListed } from './mentions';
import { readTelegram } from './telegram';

const PLAIN: Syntax = { blocks: [], inlines: [bareAddress()] };
const PLAIN_FEISHU: Syntax = { blocks: [], inlines: [...PLAIN.inlines, FEISHU_MENTION] };
const SYNTAXES = { slack, discord, whatsapp, text: PLAIN };

/** Otherwise it shows text line for line. */
export const readsMarkdown = ({ target, parseMode }: Recipient): boolean =>
  TARGETS[target].dialect.printer === 'markdown' && parseMode !== 'none';

export function read(text: string, recipient: Recipient): Reading {
  const { target, muted, locale } = recipient;
  const reading = readDialect(text, recipient);
  if (target === 'dingtalk' && muted)
    reading.view.children = withListed(reading.view.children, Object.keys(muted), notifying(speaker(locale)));
  return reading;
}

function readDialect(text: string, recipient: Recipient): Reading {
  if (readsMarkdown(recipient)) return readMarkdown(text, recipient);
  const { target, parseMode = 'HTML', locale, muted } = recipient;
  const { printer } = TARGETS[target].dialect;
  if (printer === 'telegram') return readTelegram(text, parseMode, speaker(locale));
  const plain = printer === 'slack' ? plainSlack : target === 'feishu' ? PLAIN_FEISHU : PLAIN;
  return scan(text, printer === 'markdown' || parseMode === 'none' ? plain : SYNTAXES[printer], speaker(locale), muted);
}
