import { type CancellationToken, type Connection, LSPErrorCodes, ResponseError } from 'vscode-languageserver';
import { markup, section, speaker } from '../../engine/service';
import { RunsPage, type RunLog } from '../../inputs/runs/page';
import type { Client } from '../client';
import type { Documents } from '../documents';
import { inSlices, pace, throwIfCancelled } from '../scheduler';
import { exportButton, targetChooser } from './controls';
import { Deltas } from './delta';
import { RunsExportRequest, RunsRequest, type Runs } from './messages';
import { whyNoReplies } from './why-no-replies';

export function registerRuns(connection: Connection, documents: Documents, client: Client): void {
  const deltas = new Deltas();
  documents.onDidClose(() => deltas.forget());

  async function logOf(uri: string, token: CancellationToken): Promise<RunLog> {
    await documents.ready;
    const document = documents.get(uri);
    if (document?.type.format !== 'log') {
      const say = speaker(client.locale);
      const why = say(
        'Both runs must be logs: JSON, JSON Lines, CSV or YAML.',
        '两个文件都必须是日志：JSON、JSON Lines、CSV 或 YAML。',
      );
      throw new ResponseError(LSPErrorCodes.RequestFailed, why);
    }
    const records = await document.compute(() => document.log.records(), token);
    if (records.length === 0) throw new ResponseError(LSPErrorCodes.RequestFailed, whyNoReplies(document));
    return { name: document.name, settings: document.config.settings, records };
  }

  async function compared<T>(
    runs: Runs,
    token: CancellationToken,
    draw: (page: RunsPage, old: RunLog, next: RunLog) => T,
  ): Promise<T> {
    const [old, next] = [await logOf(runs.old, token), await logOf(runs.new, token)];
    const page = new RunsPage(old, next, pace);
    return inSlices(() => {
      throwIfCancelled(token);
      return draw(page, old, next);
    });
  }

  connection.onRequest(RunsRequest, (params, token) =>
    compared(params, token, (page, old, next) => {
      const sections = page.parts().map((part) => section(part));
      return deltas.encode(toolbar(old, next), sections, params.known);
    }),
  );
  connection.onRequest(RunsExportRequest, (runs, token) => compared(runs, token, (page) => page.html()));
}

function toolbar(old: RunLog, next: RunLog): string {
  const { locale, target } = next.settings;
  const say = speaker(locale);
  return markup`<nav lang="${locale}">
    <span>${say('Old: ', '旧：')}<b>${old.name}</b> → ${say('New: ', '新：')}<b>${next.name}</b></span>
    <button name="swap">${say('Swap', '对调')}</button>
    ${targetChooser(target, say)}
    ${exportButton(say)}
  </nav>`.source;
}
