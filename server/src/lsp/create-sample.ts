// The first sample file of a template. The quick fix and the preview's button both run this command.
import { writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { CodeActionKind, Command, LSPErrorCodes, ResponseError } from 'vscode-languageserver';
import type { CodeAction, Connection, Range } from 'vscode-languageserver';
import { URI } from 'vscode-uri';
import { findTags, speaker } from '../engine/service';
import { reasonOf } from '../inputs/input-error';
import { starterFor, type Starter } from '../inputs/templates/starter';
import { CREATE_SAMPLE_COMMAND } from '../protocol';
import type { Client } from './client';
import { stringsOf } from './findings';
import type { OpenDocument } from './open-document';

async function starterOf(document: OpenDocument): Promise<Starter | undefined> {
  return starterFor(...(document.type.format === 'log' ? (await stringsOf(document)).requests : [document.template]));
}

/** Offered on a line with a tag. */
export async function createSampleActions(document: OpenDocument, { start, end }: Range): Promise<CodeAction[]> {
  const lines = document.text.getText({ start: { ...start, character: 0 }, end: { line: end.line + 1, character: 0 } });
  const mayHaveValues = document.isMarkdown || document.type.container === 'yaml';
  const starter = mayHaveValues && findTags(lines, document.settings.tags).length > 0 && (await starterOf(document));
  if (!starter) return [];
  const name = basename(starter.path);
  const title = speaker(document.settings.locale)(`Create sample values in ${name}`, `在 ${name} 中创建示例值`);
  return [
    { title, kind: CodeActionKind.QuickFix, command: Command.create(title, CREATE_SAMPLE_COMMAND, document.uri) },
  ];
}

/** Does nothing for a template that has got its values meanwhile. */
export async function createSample(document: OpenDocument, connection: Connection, client: Client): Promise<void> {
  const starter = await starterOf(document);
  if (!starter) return;
  try {
    writeFileSync(starter.path, starter.text, { flag: 'wx' });
  } catch (error) {
    const reason = reasonOf(error, speaker(document.settings.locale));
    throw new ResponseError(LSPErrorCodes.RequestFailed, `${basename(starter.path)}: ${reason}`);
  }
  if (client.capabilities.window?.showDocument?.support)
    await connection.window.showDocument({ uri: URI.file(starter.path).toString(), takeFocus: true });
}
