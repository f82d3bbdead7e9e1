// What the extension and the panel's script say to each other.
import type { Copy, Preview, PreviewOptions } from '../../../server/src/protocol';

/** What is previewed: a document, or the part of it between two offsets. */
export interface Source {
  uri: string;
  selection?: { start: number; end: number };
}

/** The page keeps this, and the editor gives it back after a window reload. */
export interface Saved {
  source?: Source;
  options: PreviewOptions;
  /** The entry of a log. */
  index?: number;
}

/** A range of the source, and the words in it that were clicked. They may not stand there letter for letter. */
export interface Spot {
  start: number;
  end?: number;
  words?: string;
}

export type ToPage =
  | {
      type: 'show';
      preview: Preview;
      saved: Saved;
      /** Where to start if the page showed something else. */ top: number;
    }
  | { type: 'say'; text: string }
  | { type: 'scroll'; offset: number };

export type FromPage =
  | { type: 'ready' }
  | { type: 'options'; options: Partial<PreviewOptions> }
  | { type: 'target'; target: string }
  | { type: 'step'; index: number }
  | { type: 'copy'; index: number; copy: Copy }
  | { type: 'export' }
  | { type: 'scrolled'; offset: number }
  | ({ type: 'reveal' } & Spot);
