/** `variables` only fills names in: `${name}`, and Dify's `{{#node.field#}}`. */
export type TemplateLanguage = 'go' | 'jinja' | 'handlebars' | 'mustache' | 'liquid' | 'variables';

/** What only one language writes, in the order in which it is believed. */
const SIGNS: [TemplateLanguage, RegExp][] = [
  ['go', /\{\{-?\s*(?:\(*[.$][\p{L}_]|\/\*|end\s*-?\}\}|(?:range|if|with|template|define|block|include) +[.$"(])/u],
  ['liquid', /\{%-?\s*(?:elsif|assign|unless|capture)\s/],
  ['jinja', /\{%/],
  ['variables', /\{\{#[^\s{}#]+#\}\}/],
  ['handlebars', /\{\{~?\s*(?:#[\w-]+ +[^\s}]|else\b|@\w|this\b|\.\.\/)|\{\{~/],
  ['mustache', /\{\{[#^/>&!{=]/],
  ['go', /\{\{-?(?:[^{}]{0,200}\|)?\s*(?:print(?:f|ln)?|len|index|slice|html|urlquery) +["`\d]/],
  ['go', /\{\{-?\s*(?:\w+ +(?:"[^"]*" +)*\(?[.$]\w|\.\s*-?\}\})/],
];

/** For a file whose name does not tell. A plain `{{ name }}` does not tell either. */
export function languageOf(source: string): TemplateLanguage | undefined {
  const told = SIGNS.find(([, sign]) => sign.test(source))?.[0];
  return told ?? (source.includes('{{') ? undefined : 'variables');
}
