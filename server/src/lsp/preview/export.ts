import { type CancellationToken, LSPErrorCodes, ResponseError } from 'vscode-languageserver';
import { isRefusal, speaker } from '../../engine/service';
import { embed } from '../../inputs/embedded';
import { PageExport } from '../../inputs/preview/export';
import { fullNote } from '../../inputs/templates/sampled';
import { pace } from '../scheduler';
import { stepsOf } from './log-steps';
import type { PreviewSource } from './messages';
import { displayOf, optionsFor } from './panel';
import type { Subject } from './subject';

export async function exportPage(
  subject: Subject,
  { name, options }: PreviewSource & { name: string },
  token: CancellationToken,
): Promise<string> {
  const { document, settings, records, step, derived, sampled } = subject;
  const warning = sampled && fullNote(sampled, document.text.getText(), speaker(settings.locale));
  const page = new PageExport(name, settings, displayOf(optionsFor(settings, options)), pace);
  const parts: string[] = [];
  let steps = step && [step];
  try {
    await document.compute(() => {
      if (!records) parts.push(page.text(derived ?? embed(document.text.getText(), []), warning));
      // Each slice of time carries on where the last one stopped.
      else
        for (const { record, entry } of (steps ??= stepsOf(records)).slice(parts.length))
          parts.push(page.entry(record, entry));
    }, token);
  } catch (error) {
    throw isRefusal(error) ? new ResponseError(LSPErrorCodes.RequestFailed, error.message) : error;
  }
  return page.start + parts.join('') + page.end;
}
