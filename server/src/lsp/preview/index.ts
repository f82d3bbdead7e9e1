import type { Connection } from 'vscode-languageserver';
import type { Documents } from '../documents';
import { exportPage } from './export';
import { PreviewCopyRequest, PreviewExportRequest, PreviewRequest } from './messages';
import { Panel } from './panel';
import { subjectOf } from './subject';

export function registerPreview(connection: Connection, documents: Documents): void {
  const panel = new Panel();
  documents.onDidClose(({ uri }) => panel.forget(uri));

  connection.onRequest(PreviewRequest, async (params, token) => {
    const subject = await subjectOf(documents, params, token);
    return subject ? subject.document.compute(() => panel.show(subject, params), token) : null;
  });

  connection.onRequest(PreviewCopyRequest, ({ index, copy }) => panel.copy(index, copy));

  connection.onRequest(PreviewExportRequest, async (params, token) => {
    const subject = await subjectOf(documents, params, token);
    return subject ? exportPage(subject, params.name, token) : null;
  });
}
