// What the client and the server share beyond plain LSP. The client imports nothing else from the server.
import { NotificationType, NotificationType0, RequestType } from 'vscode-languageserver';
import type { Position, TextEdit, WorkDoneProgressParams } from 'vscode-languageserver';
import type { Locale } from './engine/text/locale';
import type { Kind } from './engine/options/definition';
import type { Split } from './engine/deliver/plan';
import type { ParseMode } from './engine/receive/parse-mode';
import type { SenderId } from './engine/senders/names';
import type { TargetId } from './engine/types';

export { STYLESHEET } from './engine/preview/styles';
export { PARSE_MODES } from './engine/receive/parse-mode';
export { isDirect, SENDER_IDS, senderName } from './engine/senders/names';
export { closedUp, speaker } from './engine/text/locale';
export { platformName, TARGET_IDS, targetGroups } from './engine/targets';
export { LOG_EXTENSIONS, MARKDOWN_EXTENSIONS, TABLE_EXTENSIONS } from './inputs/extensions';
export { SAMPLE_SUFFIX, TEMPLATE_EXTENSIONS, YAML_EXTENSIONS } from './inputs/extensions';
export * from './lsp/listen/messages';
export * from './lsp/preview/messages';
// The client sends a test message itself, so that the address never passes through LSP, whose trace would show it.
export { destinationOf } from './send/destination';
export { Sender } from './send/sender';
export { WEBHOOKS } from './send/webhooks';
export type { Kind, SenderId, TargetId };

/** The section of the editor's settings. */
export const SECTION = 'chatMarkdown';

/** The server's command that writes a template's first sample file, and opens it. It takes the template's URI. */
export const CREATE_SAMPLE_COMMAND = 'chatMarkdown.createSample';

/** The server's command that rewrites a document in its platform's own syntax. It takes the document's URI. */
export const CONVERT_COMMAND = 'chatMarkdown.convert';

/** The kind of the code action that applies all safe fixes. */
export const FIX_ALL = 'source.fixAll.chatMarkdown';

/** The `source` of every diagnostic. */
export const SOURCE = 'chatmd';

/** The locale for an editor's display language, such as `zh-cn`. */
export const localeOf = (language = ''): Locale => (/^zh(?:$|[-_](?:cn|sg|hans)\b)/i.test(language) ? 'zh-CN' : 'en');

/** What our own client adds to the settings in `initializationOptions`. */
export interface ClientFacts {
  untrusted?: boolean;
  /** The editor itself reports broken JSON in an open file. */
  checksJson?: boolean;
}

interface DocumentParams {
  uri: string;
}

/** What the user picked for one file. It wins over all configuration, as a flag does on the command line. */
export interface Choice {
  kind?: Kind;
  target?: TargetId;
  sender?: SenderId;
  parseMode?: ParseMode;
  /** The column of a table that holds the replies. */
  field?: string;
}

/** False for a choice that leaves everything as it is configured. */
export const isChosen = (choice: Choice): boolean => Object.values(choice).some((value) => value !== undefined);

export const ChooseNotification = new NotificationType<DocumentParams & Choice>('chatMarkdown/choose');

/** From the server: results may have changed although no text did. By its `$/`, other clients may ignore it. */
export const RefreshNotification = new NotificationType0('$/chatMarkdown/refresh');

/** The document in the preview, whose splits are shown whatever its kind. No `uri` means none. */
export const PreviewedNotification = new NotificationType<Partial<DocumentParams>>('chatMarkdown/previewed');

/** What the status bar and the decorations show of one version of a document. */
export interface Overview {
  version: number;
  kind: Kind | 'log';
  target: TargetId;
  sender: SenderId;
  /** Only where there is a choice of them. */
  parseMode?: ParseMode;
  /** Absent when the document is not shown as messages. */
  messageCount?: number;
  /** As tuples, since thousands may be sent on each keystroke. */
  splits: [kind: Split['kind'], line: number, character: number, endLine: number, endCharacter: number][];
  /** Why the text cannot be split. */
  refusal?: string;
}

/** Null for a file that is none of ours, such as JSON that is no log. `asMessages` asks for splits in any kind. */
export const OverviewRequest = new RequestType<DocumentParams & { asMessages: boolean }, Overview | null, void>(
  'chatMarkdown/overview',
);

export interface InsertParams extends DocumentParams {
  /** The first configured marker, or the instructions that teach it to a model. */
  what: 'marker' | 'instructions';
  /** With the language, since the server is not told of every document. */
  text: string;
  languageId: string;
  positions: Position[];
}

/** Null when chunking is off. */
export const InsertRequest = new RequestType<InsertParams, TextEdit[] | null, void>('chatMarkdown/insert');

/** The edits that turn a version of a document into what is sent. */
interface Sanitized {
  kind: Kind;
  target: TargetId;
  sender: SenderId;
  version: number;
  edits: TextEdit[];
}

/** Null when the document is not Markdown. */
export const SanitizeRequest = new RequestType<DocumentParams, Sanitized | null, void>('chatMarkdown/sanitize');

export interface WorkspaceSummary {
  files: number;
  /** The entries in the editor's list, which shows no hints. */
  problems: number;
  /** How many of those say that a file or folder could not be read. */
  unreadable: number;
}

/** Publishes diagnostics for every file in the workspace folders, and keeps them current from then on. */
export const CheckWorkspaceRequest = new RequestType<WorkDoneProgressParams, WorkspaceSummary, void>(
  'chatMarkdown/checkWorkspace',
);
