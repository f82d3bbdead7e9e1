import { linesOf } from '../lines';
import type { Node } from '../markdown/node';
import { rewrite, type Rewrite, type Site } from './rewrite';
import { joinWrapped } from './wrapping';

export function rewriteUnderlinedHeading({ tree }: Site, heading: Node): Rewrite[] {
  if (!tree.isUnderlined(heading)) return [];
  const title = linesOf(tree.masked, tree.content(heading))
    .map((line) =>
      tree
        .source(line)
        .slice(line.text.search(/[^ \t>]|$/))
        .trimEnd(),
    )
    .reduce(joinWrapped);
  // Hashes at the end would be read as the heading's closing ones.
  return [rewrite('heading', heading, `${'#'.repeat(heading.depth ?? 2)} ${title.replace(/(?<![^ \t])#+$/, '\\$&')}`)];
}
