// The preview's part of the protocol. Offsets are in UTF-16 units, into the document's text.
import { RequestType } from 'vscode-languageserver';
import type { Copy, Message, Range, TargetId, View } from '../../engine/service';

export type { Copy };

/** What the toolbar switches. The target is not here: it is a choice for the file, which all features share. */
export interface PreviewOptions {
  view: View | 'compare';
  /** The targets that `compare` sets beside the file's own. */
  compared: TargetId[];
  width: 'phone' | 'desktop';
  /** Whether a template is filled with its sample values. */
  samples: boolean;
  /** Which scenario of the sample values, and which `define` block. A name that the template lacks means the first. */
  scenario?: string;
  definition?: string;
  /** Whether stepping through a log passes over the sound replies. */
  problemsOnly: boolean;
  /** Whether the images of every host are loaded. */
  images: boolean;
}

export const DEFAULT_PREVIEW_OPTIONS: PreviewOptions = {
  view: 'sent',
  compared: ['dingtalk', 'feishu', 'wecom', 'telegram', 'slack', 'discord'],
  width: 'phone',
  samples: true,
  problemsOnly: false,
  images: false,
};

/** A part of a document that the server need not know. */
interface Excerpt {
  /** The whole document. */
  text: string;
  language: string;
  start: number;
  /** Without it, the part is the string at `start`. */
  end?: number;
}

export interface PreviewSource {
  uri: string;
  excerpt?: Excerpt;
  options?: Partial<PreviewOptions>;
  /** The panel only follows the active editor, so a file that may be none of ours gets no preview. */
  isUnasked?: boolean;
}

/** An entry of a log: by its index, or by an offset in or after it. */
export type LogPlace = { index: number } | { offset: number };

export interface PreviewParams extends PreviewSource {
  place?: LogPlace;
  /** How many stops to go on from `place`, or back if it is negative. */
  by?: number;
  /** The `revision` of the last answer that the asker still has. */
  known?: number;
}

export interface Preview {
  revision: number;
  /**
   * HTML elements: the toolbar, then each section followed by its blocks.
   * A number stands for the part at that index in the `known` answer.
   */
  parts: (string | number)[];
  /** How many blocks each section has. */
  blockCounts: number[];
  /** How many of the last sections stand in each column, where targets are compared. */
  columnCounts: number[];
  /** The start and end of each block in turn. */
  ranges: number[];
  /** For a log: the entry that is shown. */
  step?: { index: number; offset: number };
  /** Whether a log's summary has yet to count it all. Asking again takes it further. */
  isCounting?: boolean;
  /** The page grows at its end, which stays in view unless the user has scrolled up. */
  isLive?: boolean;
}

/** Null for a file with nothing to preview, such as JSON that is no log. */
export const PreviewRequest = new RequestType<PreviewParams, Preview | null, void>('chatMarkdown/preview');

/** Why a JSON, table or YAML file has nothing to preview. Null for any other. */
export const WhyNoLogRequest = new RequestType<{ uri: string }, string | null, void>('chatMarkdown/whyNoLog');

/** The range of the string that a cursor means. Null when there is none. */
export const StringAtRequest = new RequestType<Excerpt, Range | null, void>('chatMarkdown/stringAt');

/** A message of the last preview, by its place on the page, as text for the clipboard. Null once its document is closed. */
export const PreviewCopyRequest = new RequestType<{ index: number; copy: Copy }, string | null, void>(
  'chatMarkdown/previewCopy',
);

export interface ShownMessages {
  target: TargetId;
  messages: Pick<Message, 'text' | 'payload'>[];
  /** The same text, cut with room for a signature. Only where that counts towards the limit. */
  signed?: ShownMessages['messages'];
  /** Whether they are a template's, and lack values. */
  isUnfilled: boolean;
}

/** All messages of the last preview, to send them. Null once its document is closed. */
export const PreviewMessagesRequest = new RequestType<object, ShownMessages | null, void>(
  'chatMarkdown/previewMessages',
);

/** One self-contained HTML page. Null as for a preview. */
export const PreviewExportRequest = new RequestType<PreviewSource & { name: string }, string | null, void>(
  'chatMarkdown/previewExport',
);

/** The URIs of two open logs. */
export type Runs = Record<'old' | 'new', string>;

/** The replies that got worse or better. Fails, with the reason, for a file that has none. */
export const RunsRequest = new RequestType<Runs & Pick<PreviewParams, 'known'>, Preview, void>('chatMarkdown/runs');

/** The same as one self-contained HTML page. */
export const RunsExportRequest = new RequestType<Runs, string, void>('chatMarkdown/runsExport');
