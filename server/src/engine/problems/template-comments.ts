// Ignore comments in a template's own syntax. A direct sender would post one in HTML.
import type { Range } from '../types';

const COMMENT =
  /\{(?:#|\{!(?:--)?|\{(?:- )?\/\*|%-?\s*#)-?\s*chatmd-(disable-next-line|disable|enable)((?:[ ,]+[a-z][\w-]*)*)/g;

export function templateComments(text: string): (Range & { action: string | undefined; ids: string[] })[] {
  if (!text.includes('chatmd-')) return [];
  return Array.from(text.matchAll(COMMENT), ({ index, 0: source, 1: action, 2: ids = '' }) => ({
    start: index,
    end: index + source.length,
    action,
    ids: ids.split(/[ ,]+/).filter(Boolean),
  }));
}
