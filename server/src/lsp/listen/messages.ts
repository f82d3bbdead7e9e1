// The part of the protocol for "Listen for My Bot".
import { NotificationType, RequestType } from 'vscode-languageserver';
import type { Preview, PreviewParams } from '../preview/messages';

export interface Listening {
  /** Absent while it is stopped. */
  address?: string;
  /** How many messages the conversation has, and how many of those did not reach the reader. */
  messages: number;
  failed: number;
}

/** Starting again changes nothing. Stopping keeps the conversation. */
export const ListenRequest = new RequestType<{ action: 'start' | 'stop' | 'clear'; port?: number }, Listening, void>(
  'chatMarkdown/listen',
);

/** From the server, whenever the conversation or the address changes. */
export const ListeningNotification = new NotificationType<Listening>('$/chatMarkdown/listening');

export const ConversationRequest = new RequestType<Pick<PreviewParams, 'known'>, Preview, void>(
  'chatMarkdown/conversation',
);

/** The conversation as JSON Lines, in the form of `chatmd listen --out`. */
export const ConversationLogRequest = new RequestType<object, string, void>('chatMarkdown/conversationLog');
