import type { Environment } from '../markdown/parsed-text';
import { TARGETS } from '../targets';
import type { MarkdownDialect } from '../targets/target';
import { discordStyle } from './lines/discord';
import { LinePrinter } from './lines/line-printer';
import { slackStyle, whatsappStyle } from './lines/mrkdwn';
import { plainStyle } from './lines/plain';
import { telegramStyle } from './lines/telegram';
import { MarkdownPrinter } from './markdown';
import type { Printer } from './printer';

const STYLES = {
  telegram: telegramStyle,
  slack: () => slackStyle,
  discord: () => discordStyle,
  whatsapp: () => whatsappStyle,
  text: () => plainStyle,
};
const PLAIN_MARKDOWN: MarkdownDialect = { printer: 'markdown', lineBreak: '\n', escapes: 'backslash' };

/** `own` prints what is sent. `markdown` prints the same for a Markdown file, and may be `own`. */
export function printersFor({ settings, markers }: Environment): { own: Printer; markdown: MarkdownPrinter } {
  const target = TARGETS[settings.target];
  const { dialect } = target;
  const markdown = new MarkdownPrinter(dialect.printer === 'markdown' ? dialect : PLAIN_MARKDOWN, markers);
  return {
    own: dialect.printer === 'markdown' ? markdown : new LinePrinter(STYLES[dialect.printer](target)),
    markdown,
  };
}
