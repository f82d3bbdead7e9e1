// What a coding agent's terminal draws around an answer, told a line at a time.

const SPINNER = '[✻✽✶✳✢✺∗·*∴]';
const DURATION = String.raw`\d+(?:\.\d+)?[hms](?: \d+[ms]){0,2}`;
/** Any verb, but in a form that reports: "Rest for 10m" is advice. */
const TIMING = String.raw`(?:\p{L}[\p{L}'’-]{0,30}(?:ed|ing|ought)|[Ss]pun) for ${DURATION}`;
const TOKEN_COUNT = String.raw`(?:[↑↓⚒]|${DURATION} ·) ?[\d.,]+k? tokens`;
const pattern = (source: string, flags = '') => new RegExp(source, `u${flags}`);

/** A recipe may have such a line too, so it is a sign only beside another. */
const TIMING_LINE = pattern(String.raw`^[✻✽✶✢✺∗∴] ?\p{L}[\p{L}'’-]{1,30} for ${DURATION}(?: [·(].{0,80})?$`);
/** Lines that only a terminal shows. */
const STATUS_LINES = [
  pattern(String.raw`^${SPINNER} ?\p{L}[^()]{0,80}(?:…|\.\.\.) ?\(.{0,80}(?:esc to int|${TOKEN_COUNT})`),
  /^\? for shortcuts\b/,
  /^(?:⏵⏵|⏸) .{0,60}\b(?:mode|edits|permissions) on\b/,
];
const OTHER_CHROME = [
  pattern(String.raw`^✳ ?${TIMING}(?: [·(].{0,80})?$|^\(?${TIMING}\)?$`),
  pattern(String.raw`^[✻✽✶✳✢✺∗∴] ?\p{L}+(?:…|\.\.\.)$`),
  /^[▐▝▘▛▜▟▙▗▖][▐▝▘▛▜▟▙▗▖▌█ ]{3}/,
  /^… \+\d+ lines\b/,
];
/** Within the panel's indent, this is an item of the answer. */
const UNINDENTED_TIMING = pattern(String.raw`^[·*] ?${TIMING}(?: [·(].{0,80})?$`);

/** Whether a line is a sign that the text is a capture. */
export const isStatusLine = (line: string): boolean => STATUS_LINES.some((each) => each.test(line.trim()));

export const isTimingLine = (line: string): boolean => TIMING_LINE.test(line.trim());

export function isChromeLine(line: string): boolean {
  const text = line.trim();
  return (
    isStatusLine(text) ||
    isTimingLine(text) ||
    UNINDENTED_TIMING.test(line) ||
    OTHER_CHROME.some((each) => each.test(text)) ||
    (text.length > 12 && isStatusFragment(text))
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
  // One bare word is likelier a value in the answer's own columns.
  if (/^\p{L}+$/u.test(text.trim())) return false;
  const parts = text
    .split(/[·()…]/)
    .map((part) => part.trim())
    .filter(Boolean);
  const isPhrase = (part: string) =>
    part.length > 2 && PHRASES.some((phrase) => phrase.startsWith(part) || phrase.endsWith(part));
  // A duration alone may be such a value too.
  return (
    parts.every((part) => COUNTER.test(part) || isPhrase(part)) && parts.some((part) => !/^[\d.]+[hms]\b/.test(part))
  );
}

/** After a single space, "(retried for 30s)" is part of the answer. The screen's own verbs have a capital. */
const TIMING_SUFFIX = pattern(String.raw`(?: {2,}\(?| \((?=\p{Lu})|(?<=\S) ${SPINNER} | \(?(?=thought ))${TIMING}\)?$`);

/** A narrower gap may part two sentences or columns, so what follows it must be more than a count or a word. */
const WIDE_GAP = 4;
const UNMISTAKABLE = /esc to int|(?:ctrl|shift)\+\w+ to|for shortcuts|[↑↓⚒·].*(?:\d[hms]|k? tok)|tokens\)/;

/** Where the status at the right edge of a line begins, with the gap before it; the line's length if there is none. */
export function statusStart(line: string): number {
  let end = line.length;
  for (const gap of Array.from(line.matchAll(/(?<=\S) {2,}/g)).reverse()) {
    const fragment = line.slice(gap.index, end);
    if (!isStatusFragment(fragment) || (gap[0].length < WIDE_GAP && !UNMISTAKABLE.test(fragment))) break;
    end = gap.index;
  }
  const tail = Math.max(0, end - 80);
  const suffix = line.slice(tail, end).search(TIMING_SUFFIX);
  return suffix < 0 ? end : line.slice(0, tail + suffix).trimEnd().length;
}
