// What a coding agent's terminal draws around an answer, told a line at a time.

const SPINNER = '[✻✽✶✳✢✺∗·*∴]';
const DURATION = String.raw`\d+(?:\.\d+)?[hms](?: \d+[ms]){0,2}`;
const TIMING = String.raw`\p{L}[\p{L}'’-]{1,30} for ${DURATION}`;
const pattern = (source: string, flags = '') => new RegExp(source, `u${flags}`);

const STATUS_LINES = [
  pattern(String.raw`^${SPINNER} ?${TIMING}(?: [·(].{0,80})?$`),
  pattern(String.raw`^${SPINNER} ?\p{L}[^()]{0,80}(?:…|\.\.\.) ?\(.{0,80}(?:esc to int|tokens)`),
  /^\? for shortcuts\b/,
  /^(?:⏵⏵|⏸) .{0,60}\bon\b/,
];
const OTHER_CHROME = [
  pattern(String.raw`^\(?${TIMING}\)?$`),
  pattern(String.raw`^[✻✽✶✳✢✺∗∴] ?\p{L}+(?:…|\.\.\.)$`),
  /^[▐▝▘▛▜▟▙▗▖][▐▝▘▛▜▟▙▗▖▌█ ]{3}/,
  /^… \+\d+ lines\b/,
];

/** A line that only a terminal shows, and so a sign that the text is a capture. `* Baked for 30m` is a list item. */
export const isStatusLine = (line: string): boolean =>
  STATUS_LINES.some((each) => each.test(line)) && !/^[*·] \S+ for /.test(line);

export function isChromeLine(line: string): boolean {
  return (
    [...STATUS_LINES, ...OTHER_CHROME].some((each) => each.test(line)) || (line.length > 12 && isStatusFragment(line))
  );
}

export const ANSWER_DOT = /^[⏺●]\uFE0F? ?/;
export const TOOL_RESULT = /^\s*⎿/;

/** `hasResult`: whether a result hangs below it. */
export function isToolCall(line: string, hasResult: boolean): boolean {
  if (/\(ctrl\+\w to expand\)$/.test(line)) return true;
  const isCall = /^(?:[A-Z]\w*(?: [A-Z]\w*)?|[\w:. -]{1,80} \(MCP\))\(/.test(line);
  return hasResult
    ? isCall || /^[A-Z]\w*(?: [A-Z]\w*){0,2}$/.test(line)
    : isCall && /^[^()]*\((?:[^()]|\([^()]*\))*\)$/.test(line);
}

export const BANNER_OR_PROMPT = /Welcome (?:to|back)|Claude Code|\/help\b|^│ *[>❯](?: |$)/m;

const PHRASES = [
  'esc to interrupt',
  'ctrl+o to expand',
  'ctrl+t to show todos',
  'shift+tab to cycle',
  '? for shortcuts',
  'tokens',
  'thinking',
];
const COUNTER = pattern(
  String.raw`^(?:${DURATION}|${TIMING}|[↑↓⚒]? ?[\d.,]+k? t(?:o(?:k(?:e(?:ns?)?)?)?)?|[↑↓⚒] ?[\d.,]+k?|Context left\b.*)$`,
);

/** The screen may have cut a phrase off at either end. */
function isStatusFragment(text: string): boolean {
  const parts = text
    .split(/[·()…]/)
    .map((part) => part.trim())
    .filter(Boolean);
  const isPhrase = (part: string) =>
    part.length > 2 && PHRASES.some((phrase) => phrase.startsWith(part) || phrase.endsWith(part));
  // A duration alone may be a value in the answer's own columns.
  return (
    parts.every((part) => COUNTER.test(part) || isPhrase(part)) && parts.some((part) => !/^[\d.]+[hms]\b/.test(part))
  );
}

const TIMING_SUFFIX = pattern(String.raw`(?: {2,}\(?| \(| ${SPINNER} | (?=thought ))${TIMING}\)?$`);

/** Where the status at the right edge of a line begins, with the gap before it; the line's length if there is none. */
export function statusStart(line: string): number {
  let end = line.length;
  for (const gap of Array.from(line.matchAll(/(?<=\S) {4,}/g)).reverse()) {
    if (!isStatusFragment(line.slice(gap.index, end))) break;
    end = gap.index;
  }
  const tail = Math.max(0, end - 80);
  const suffix = line.slice(tail, end).search(TIMING_SUFFIX);
  return suffix < 0 ? end : line.slice(0, tail + suffix).trimEnd().length;
}
