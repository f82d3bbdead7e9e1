// TeX as a tree of MathML, by way of Temml.
import type Temml from 'temml';
import { decodeCharacters } from '../../markdown/characters';

export interface MathNode {
  name: string;
  /** As written in its tag. */
  attributes: string;
  children: MathNode[];
  text: string;
}

/** A macro can expand to megabytes. */
const DEFINES_MACRO = /\\(?:[egx]?def|let|futurelet|(?:re)?newcommand|providecommand)(?![a-z])/;
const TAG_OR_TEXT = /<(\/?)(\w+)([^>]*)>|[^<]+/g;

/** Undefined for what Temml does not understand. */
export function mathmlOf(tex: string): MathNode | undefined {
  if (DEFINES_MACRO.test(tex)) return undefined;
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- The bundle evaluates it at the first formula.
  const temml = require('temml') as typeof Temml;
  try {
    return treeOf(temml.renderToString(tex, { displayMode: true, throwOnError: true, wrap: 'none' }));
  } catch {
    return undefined;
  }
}

/** Temml's own tree is not public, and the markup that it writes is regular: each element has both its tags. */
function treeOf(markup: string): MathNode | undefined {
  const root: MathNode = { name: '', attributes: '', children: [], text: '' };
  const open = [root];
  for (const [token, slash, name, attributes = ''] of markup.matchAll(TAG_OR_TEXT)) {
    const parent = open.at(-1) ?? root;
    if (name === undefined) parent.text += decodeCharacters(token.replaceAll('\\', '\\\\'));
    else if (slash) open.pop();
    else {
      const node = { name, attributes, children: [], text: '' };
      parent.children.push(node);
      open.push(node);
    }
  }
  return root.children[0];
}
