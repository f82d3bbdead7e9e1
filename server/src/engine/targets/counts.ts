// Upper bounds on the blocks in printed Markdown. Each goes line by line, so the counts of a text's parts add up.

const FENCED_LINES = /^([-+*>\d.) \t]*)(`{3,}|~{3,})[^`\n]*\n[^]*?^[> \t]*\2$/gm;
/** However it is spelled, since `keep` sends a table as it was written. */
const DELIMITER_ROW = /^(?=.*[|:])(?=.*-)[-|:> \t]+$/gm;
const ROW = /^[-+*>\d.) \t]*\|/gm;
const HEADING_OR_RULE = /^[-+*>\d.) \t]*#{1,6} |^[> \t]*([-*_])(?: *\1){2,} *$/gm;
const LINE_WITH_MARKERS = /^(?=.*\S)(?:[ \t]*(?:>|[-+*] |\d{1,9}[.)] ))*/gm;

const count = (text: string, pattern: RegExp): number => text.match(pattern)?.length ?? 0;

/** With each block of code as one plain line. */
const withoutCode = (text: string): string => text.replace(FENCED_LINES, '$1code');

export const countTables = (text: string): number => count(text, DELIMITER_ROW);

export function countRows(text: string): number {
  const prose = withoutCode(text);
  return Math.max(0, count(prose, ROW) - countTables(prose));
}

/** Slack makes a block of each table, heading and rule, and another of the text that follows it. */
export function countSlackBlocks(text: string): number {
  const prose = withoutCode(text);
  return 2 * (countTables(prose) + count(prose, HEADING_OR_RULE));
}

/** Telegram counts paragraphs, rows and quotes, and an item as well as its list. */
export function countTelegramBlocks(text: string): number {
  const lines = withoutCode(text).match(LINE_WITH_MARKERS) ?? ([] as string[]);
  return lines.reduce((sum, markers) => sum + 1 + count(markers, />/g) + 2 * count(markers, /[-+*.)]/g), 0);
}
