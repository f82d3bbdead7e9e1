import type { Node } from '../node';
import { InlineReader } from './reader';

/** The markup that CommonMark and GFM find in the content of a block. */
export const parseInline = (text: string): Node[] => new InlineReader(text).read();
