// What the extension and the panel's script say to each other.
import type { Choice, Copy, Preview, PreviewOptions } from '../../../server/src/protocol';
import type { Selection } from './selection';

/** What is previewed: a document, or a part of it. */
export interface Source {
  uri: string;
  selection?: Selection;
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
      /** The origins whose images the user has asked for. */
      imageOrigins: string[];
      /** Where to start if the page showed something else. */ top: number;
    }
  | { type: 'say'; text: string }
  | { type: 'copied' }
  | { type: 'scroll'; offset: number };

export type FromPage =
  | { type: 'ready' }
  | { type: 'options'; options: Partial<PreviewOptions> }
  | { type: 'choose'; choice: Choice }
  | { type: 'compare'; target: string; isShown: boolean }
  /** A button that the server drew. */
  | { type: 'press'; name: string; value: string }
  | { type: 'jump'; index: number }
  | { type: 'image'; address: string }
  | { type: 'copy'; index: number; copy: Copy }
  | { type: 'scrolled'; offset: number }
  | ({ type: 'reveal' } & Spot);
