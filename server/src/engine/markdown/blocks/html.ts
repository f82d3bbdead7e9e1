const BLOCK_NAMES =
  'address|article|aside|base|basefont|blockquote|body|caption|center|col|colgroup|dd|details|dialog|dir|div|dl|dt|fieldset|figcaption|figure|footer|form|frame|frameset|h[1-6]|head|header|hr|html|iframe|legend|li|link|main|menu|menuitem|nav|noframes|ol|optgroup|option|p|param|search|section|summary|table|tbody|td|tfoot|th|thead|title|tr|track|ul';

const ATTRIBUTE = String.raw`[ \t\r\n]+[a-z_:][\w.:-]*(?:[ \t\r\n]*=[ \t\r\n]*(?:"[^"]*"|'[^']*'|[^ \t\r\n"'=<>\x60]+))?`;

/** An opening or a closing tag. */
export const TAG = String.raw`<(?:[a-z][a-z\d-]*(?:${ATTRIBUTE}){0,200}[ \t\r\n]*/?|/[a-z][a-z\d-]*[ \t\r\n]*)>`;

/** Without an `end`, a block runs to the next empty line. */
interface Kind {
  start: RegExp;
  end?: RegExp;
}

const KINDS: Kind[] = [
  { start: /^<(?:pre|script|style|textarea)(?![^ \t>])/i, end: /<\/(?:pre|script|style|textarea)>/i },
  { start: /^<!--/, end: /-->/ },
  { start: /^<\?/, end: /\?>/ },
  { start: /^<!\[CDATA\[/, end: /\]\]>/ },
  { start: /^<![a-z]/i, end: />/ },
  { start: new RegExp(String.raw`^</?(?:${BLOCK_NAMES})(?:[ \t>]|/>|$)`, 'i') },
];
const LONE_TAG: Kind = { start: new RegExp(String.raw`^${TAG}[ \t]*$`, 'i') };

/** The kind of HTML block that a line starts, if any. */
export function htmlStartOf(line: string, interrupts: boolean): Kind | undefined {
  return (interrupts ? KINDS : [...KINDS, LONE_TAG]).find(({ start }) => start.test(line));
}
