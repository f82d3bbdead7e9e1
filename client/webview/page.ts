import type { Preview } from '../../server/src/protocol';

export interface Block {
  html: string;
  start: number;
  end: number;
}

export interface Page {
  toolbar: string;
  sections: { html: string; blocks: Block[] }[];
}

/** Makes whole pages of the server's answers, each of which leaves out what the one before it held. */
export class Pages {
  private parts: string[] = [];

  decode({ parts, blockCounts, ranges }: Preview): Page {
    this.parts = parts.map((part) => (typeof part === 'string' ? part : (this.parts[part] ?? '')));
    const [htmls, offsets] = [this.parts.values(), ranges.values()];
    const html = () => htmls.next().value ?? '';
    const offset = () => offsets.next().value ?? 0;
    const block = () => ({ html: html(), start: offset(), end: offset() });
    return {
      toolbar: html(),
      sections: blockCounts.map((length) => ({ html: html(), blocks: Array.from({ length }, block) })),
    };
  }
}
