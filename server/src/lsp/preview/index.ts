import type { Connection } from 'vscode-languageserver';
import { stringAtCursor } from '../../inputs/selection';
import type { Documents } from '../documents';
import { exportPage } from './export';
import { PreviewCopyRequest, PreviewExportRequest, PreviewMessagesRequest, PreviewRequest } from './messages';
import { StringAtRequest, WhyNoLogRequest } from './messages';
import { Panel } from './panel';
import { subjectOf } from './subject';
import { whyNoReplies } from './why-no-replies';

export function registerPreview(connection: Connection, documents: Documents): void {
  const panel = new Panel();
  documents.onDidClose(({ uri }) => panel.forget(uri));

  connection.onRequest(PreviewRequest, async (params, token) => {
    const subject = await subjectOf(documents, params, token);
    if (subject) return panel.show(subject, params, token);
    const document = params.isUnasked || params.excerpt ? undefined : documents.get(params.uri);
    return document ? panel.showRemedy(document, params) : null;
  });

  connection.onRequest(
    StringAtRequest,
    ({ text, start, language }) => stringAtCursor(text, start, language)?.own ?? null,
  );

  connection.onRequest(WhyNoLogRequest, ({ uri }) => {
    const document = documents.get(uri);
    return document?.type.format === 'log' && !document.isConfig ? whyNoReplies(document) : null;
  });

  connection.onRequest(PreviewCopyRequest, ({ index, copy }) => panel.copy(index, copy));

  connection.onRequest(PreviewMessagesRequest, () => panel.shown);

  connection.onRequest(PreviewExportRequest, async (params, token) => {
    const subject = await subjectOf(documents, params, token);
    return subject ? exportPage(subject, params, token) : null;
  });
}
