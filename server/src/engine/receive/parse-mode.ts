/** Telegram's three syntaxes, and `none` for a message that any platform shows as plain text. */
export const PARSE_MODES = ['HTML', 'MarkdownV2', 'Markdown', 'none'] as const;
export type ParseMode = (typeof PARSE_MODES)[number];
