// What keeps a line of text from starting a block.

/** What a backslash escapes. */
export const PUNCTUATION = /[!-/:-@[-`{-~]/;
export const NO_BREAK_SPACE = '\u00a0';
export const ZERO_WIDTH_SPACE = '\u200b';

const ANY_LINE = String.raw`#{1,6}(?![^ \t])|>|(?=[|: \t]*[-=])[-=|: \t]+$|([*_])(?:[ \t]*\1){2,}[ \t]*$|~~~|\x60{3,}[^\x60]*$|\[\^[^\s\]]+\]:`;
const OPENS_BLOCK = new RegExp(String.raw`^(?:${ANY_LINE}|[+*][ \t]*$|\[(?:\\.|[^\]\\])*\]:|\[[ xX]\]\s)`);
const ENDS_PARAGRAPH = new RegExp(`^(?:${ANY_LINE})`);
const OPENS_ITEM = /^(?:\d{1,9}(?=[.)][ \t]*$)|(?:\d{1,9}[.)]|[-+*])(?=[ \t]))/;
const INTERRUPTING_ITEM = /^(?:1[.)]|[-+*])(?=[ \t]+\S)/;

/**
 * The offset in `line` of the character to escape, if it would start a block. Less can, in the middle of a paragraph.
 * For a list's marker it is the space after it: a no-break space there needs no backslash.
 */
export function blockOpenerIn(line: string, startsParagraph = true): number | undefined {
  if ((startsParagraph ? OPENS_BLOCK : ENDS_PARAGRAPH).test(line)) return 0;
  return (startsParagraph ? OPENS_ITEM : INTERRUPTING_ITEM).exec(line)?.[0].length;
}

/** An address as it can stand between the parentheses of a link. */
export const destination = (url: string): string =>
  url
    .replace(/[ ()<>\\|]/g, (character) => `%${character.charCodeAt(0).toString(16).toUpperCase()}`)
    .replace(/&(?=#?\w+;)/g, '&amp;');
