import { CodeActionKind, Command, ErrorCodes, ResponseError, WorkspaceEdit } from 'vscode-languageserver';
import type { CancellationToken, CodeAction, Connection, Range, ServerCapabilities } from 'vscode-languageserver';
import { isDirect, speaker, type Edit, type Finding } from '../engine/service';
import { CREATE_SAMPLE_COMMAND, FIX_ALL } from '../protocol';
import type { Client } from './client';
import { createSample, createSampleActions } from './create-sample';
import { toDiagnostic } from './diagnostics';
import type { Documents } from './documents';
import { reportOf } from './findings';
import { ignoreFixes } from './ignore-comments';
import type { OpenDocument } from './open-document';

const APPLY_EDIT = 'chatMarkdown.applyEdit';

type Action = Omit<CodeAction, 'edit'> & { edits: Edit[] };

export function codeActionCapabilities(client: Client): ServerCapabilities {
  if (client.takesActionLiterals)
    return {
      codeActionProvider: { codeActionKinds: [CodeActionKind.QuickFix, FIX_ALL] },
      executeCommandProvider: { commands: [CREATE_SAMPLE_COMMAND] },
    };
  if (!client.capabilities.workspace?.applyEdit) return {};
  return { codeActionProvider: true, executeCommandProvider: { commands: [APPLY_EDIT] } };
}

export function registerCodeActions(connection: Connection, documents: Documents, client: Client): void {
  /** Tied to the version where the client allows, so that it is never applied to other text. */
  function workspaceEdit(document: OpenDocument, offsetEdits: Edit[]): WorkspaceEdit {
    const { uri, version } = document.text;
    const edits = document.textEdits(offsetEdits);
    return client.capabilities.workspace?.workspaceEdit?.documentChanges
      ? { documentChanges: [{ textDocument: { uri, version }, edits }] }
      : { changes: { [uri]: edits } };
  }

  /** A client that takes no literal gets a command, which asks it for the same edit. */
  function offered(document: OpenDocument, { edits, isPreferred, ...action }: Action): CodeAction | Command {
    const edit = workspaceEdit(document, edits);
    if (!client.takesActionLiterals) return Command.create(action.title, APPLY_EDIT, edit);
    const canPrefer = client.capabilities.textDocument?.codeAction?.isPreferredSupport;
    return { ...action, edit, isPreferred: canPrefer ? isPreferred : undefined };
  }

  connection.onExecuteCommand(async ({ command, arguments: [given] = [] }) => {
    const template = command === CREATE_SAMPLE_COMMAND ? documents.get(String(given)) : undefined;
    if (template) {
      await createSample(template, connection, client);
      documents.refresh();
    } else if (command === APPLY_EDIT && WorkspaceEdit.is(given)) await connection.workspace.applyEdit({ edit: given });
    else {
      const usage = `${APPLY_EDIT} takes a WorkspaceEdit, and ${CREATE_SAMPLE_COMMAND} the URI of an open template.`;
      throw new ResponseError(ErrorCodes.InvalidParams, usage);
    }
  });

  async function fixesAt(range: Range, document: OpenDocument, token: CancellationToken) {
    const { revision } = document;
    const { findings } = await reportOf(document);
    const creations = client.takesActionLiterals ? await createSampleActions(document, range) : [];
    if (revision !== document.revision) return [];
    const fixes = await document.compute(() => quickFixes(document, range, findings), token);
    return [...fixes.map((action) => offered(document, action)), ...creations];
  }

  /** A model reads a prompt's bytes, so those change only on the user's word. */
  function fixesOnSave(document: OpenDocument, token: CancellationToken) {
    const fixes = () => (document.settings.kind === 'prompt' ? [] : fixAll(document, FIX_ALL));
    return document.computeForText(() => fixes().map((action) => offered(document, action)), token);
  }

  connection.onCodeAction(async ({ textDocument: { uri }, range, context: { only } }, token) => {
    await documents.ready;
    const document = documents.get(uri);
    if (!document) return null;
    const asksFor = (kind: string) => only?.some((wanted) => `${kind}.`.startsWith(`${wanted}.`));
    return [
      ...(!only || asksFor(CodeActionKind.QuickFix) ? await fixesAt(range, document, token) : []),
      ...(asksFor(FIX_ALL) ? await fixesOnSave(document, token) : []),
    ];
  });
}

function quickFixes(document: OpenDocument, range: Range, all: Finding[]): Action[] {
  const [start, end] = [document.text.offsetAt(range.start), document.text.offsetAt(range.end)];
  const touched = all.filter((finding) => finding.start <= end && start <= finding.end);
  const kind = CodeActionKind.QuickFix;
  const mends: Action[] = [];
  const ignores = new Map<string, Action>();
  for (const finding of touched) {
    const diagnostics = [toDiagnostic(finding, document)];
    for (const [index, { title, edits }] of finding.fixes.entries()) {
      mends.push({ title, kind, diagnostics, edits, isPreferred: index === 0 });
    }
    // A log records what a model wrote, and that never configures anything.
    if (!document.isMarkdown || isDirect(document.settings)) continue;
    // A selection may hold many findings of a rule, and their titles could not be told apart.
    for (const { title, edits } of ignoreFixes(finding, document.analysis)) {
      if (!ignores.has(title)) ignores.set(title, { title, kind, diagnostics, edits });
    }
  }
  const hasSafeFix = ({ fixes }: Finding) => fixes.some((fix) => fix.safe);
  const offerAll = touched.some(hasSafeFix) && all.filter(hasSafeFix).length > 1;
  return [...mends, ...(offerAll ? fixAll(document, kind) : []), ...ignores.values()];
}

function fixAll(document: OpenDocument, kind: string): Action[] {
  const edits = document.isMarkdown ? document.analysis.repairs() : [];
  const title = speaker(document.settings.locale)(
    'Apply all safe Chat Markdown fixes',
    '应用全部安全的 Chat Markdown 修复',
  );
  return edits.length > 0 ? [{ title, kind, edits }] : [];
}
