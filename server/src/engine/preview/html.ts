/** Markup that is known to be safe. Any plain string is somebody's text. */
export class Html {
  constructor(readonly source: string) {}
}

type Part = Html | string | number | false | undefined | readonly Part[];

const ENTITIES: Partial<Record<string, string>> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

function sourceOf(part: Part): string {
  if (part instanceof Html) return part.source;
  if (typeof part === 'object') return part.map(sourceOf).join('');
  if (part === false || part === undefined) return '';
  return String(part).replace(/[&<>"]/g, (character) => ENTITIES[character] ?? character);
}

const literals = new WeakMap<TemplateStringsArray, string[]>();

/** A template that escapes its values, and drops its own line breaks and indents. Attributes take double quotes. */
export function markup(strings: TemplateStringsArray, ...parts: Part[]): Html {
  const texts = literals.get(strings) ?? strings.map((text) => text.replace(/\n\s*/g, ''));
  literals.set(strings, texts);
  return new Html(texts.reduce((html, text, index) => html + text + sourceOf(parts[index]), ''));
}
