import { CodeActionKind, Command } from 'vscode-languageserver';
import type { CancellationToken, CodeAction, Connection, Range, ServerCapabilities } from 'vscode-languageserver';
import { closedUp, isDirect, platformName, speaker, type Edit, type Finding } from '../engine/service';
import { CONVERT_COMMAND, FIX_ALL } from '../protocol';
import type { Client } from './client';
import { createSampleActions } from './create-sample';
import { toDiagnostic } from './diagnostics';
import type { Documents } from './documents';
import { APPLY_EDIT, commandsFor, CONVERTED, FIX_RULE, workspaceEdit } from './execute-command';
import { reportOf } from './findings';
import { ignoreFixes } from './ignore-comments';
import type { OpenDocument } from './open-document';

const { QuickFix } = CodeActionKind;

/** It has `edits` or a `command`. */
type Action = Omit<CodeAction, 'edit'> & { edits?: Edit[] };

export function codeActionCapabilities(client: Client): ServerCapabilities {
  if (!client.takesActionLiterals && !client.capabilities.workspace?.applyEdit) return {};
  return {
    codeActionProvider: client.takesActionLiterals ? { codeActionKinds: [QuickFix, FIX_ALL] } : true,
    executeCommandProvider: { commands: commandsFor(client) },
  };
}

export function registerCodeActions(connection: Connection, documents: Documents, client: Client): void {
  /** A client that takes no literal gets a command, which asks it for the same edit. */
  function offered(document: OpenDocument, { edits, isPreferred, ...action }: Action): (CodeAction | Command)[] {
    const edit = edits && workspaceEdit(document, edits, client);
    if (!client.takesActionLiterals) return edit ? [Command.create(action.title, APPLY_EDIT, edit)] : [];
    const canPrefer = client.capabilities.textDocument?.codeAction?.isPreferredSupport;
    return [{ ...action, edit, isPreferred: canPrefer ? isPreferred : undefined }];
  }

  async function fixesAt(range: Range, document: OpenDocument, token: CancellationToken) {
    const { revision } = document;
    const { findings } = await reportOf(document);
    const creations = await createSampleActions(document, range);
    if (revision !== document.revision) return [];
    const actions = () => [...quickFixes(document, range, findings), ...creations];
    return document.compute(() => actions().flatMap((action) => offered(document, action)), token);
  }

  /** A model reads a prompt's bytes, and a program a template's, so those change only on the user's word. */
  function fixesOnSave(document: OpenDocument, token: CancellationToken) {
    const isSpared = () => document.settings.kind === 'prompt' || isDirect(document.settings);
    const actions = () => (isSpared() ? [] : safeFixes(document, FIX_ALL));
    return document.computeForText(() => actions().flatMap((action) => offered(document, action)), token);
  }

  connection.onCodeAction(async ({ textDocument: { uri }, range, context: { only } }, token) => {
    await documents.ready;
    const document = documents.get(uri);
    if (!document) return null;
    const asksFor = (kind: string) => only?.some((wanted) => `${kind}.`.startsWith(`${wanted}.`));
    return [
      ...(!only || asksFor(QuickFix) ? await fixesAt(range, document, token) : []),
      ...(asksFor(FIX_ALL) ? await fixesOnSave(document, token) : []),
    ];
  });
}

function quickFixes(document: OpenDocument, range: Range, all: Finding[]): Action[] {
  const [start, end] = [document.text.offsetAt(range.start), document.text.offsetAt(range.end)];
  const touched = all.filter((finding) => finding.start <= end && start <= finding.end);
  const about = (finding: Finding) => ({ kind: QuickFix, diagnostics: [toDiagnostic(finding, document)] });
  const own = touched.flatMap((finding) =>
    finding.fixes.map(({ title, edits }, index) => ({ ...about(finding), title, edits, isPreferred: index === 0 })),
  );
  // A selection may hold many findings of a rule, and these titles could not be told apart.
  const firsts = touched.filter((finding) => finding === touched.find(({ rule }) => rule === finding.rule));
  const hasSafeFix = ({ fixes }: Finding) => fixes.some((fix) => fix.safe);
  const offersSafe = touched.some(hasSafeFix) && all.filter(hasSafeFix).length > 1;
  const inBulk = [
    ...conversions(document, touched),
    ...firsts.flatMap(({ rule }) => ruleFixes(document, rule, all)),
    ...(offersSafe ? safeFixes(document, QuickFix) : []),
  ];
  // VS Code lists an action that names no diagnostic last, below the ignores.
  const diagnostics = firsts.map((finding) => toDiagnostic(finding, document));
  return [
    ...own,
    ...inBulk.map((action) => ({ ...action, diagnostics })),
    ...firsts.flatMap((finding) => ignoreFixes(finding, all, document).map((fix) => ({ ...about(finding), ...fix }))),
  ];
}

function ruleFixes({ uri, settings }: OpenDocument, rule: string, all: Finding[]): Action[] {
  if (all.filter((finding) => finding.rule === rule && finding.fixes.length > 0).length < 2) return [];
  const title = speaker(settings.locale)(`Fix all of this rule (${rule})`, `修复此规则的全部问题（${rule}）`);
  return [{ title, kind: QuickFix, command: Command.create(title, FIX_RULE, uri, rule) }];
}

function conversions({ uri, settings, type }: OpenDocument, touched: Finding[]): Action[] {
  // Each string in YAML has its own sender, and a finding on line breaks does not tell which.
  const isYaml = type.container === 'yaml';
  const isPosted = (rule: string) => isDirect(settings) || (isYaml && rule !== 'collapsed-line-break');
  if (!touched.some(({ rule, fixes }) => fixes.length > 0 && CONVERTED.includes(rule) && isPosted(rule))) return [];
  const say = speaker(settings.locale);
  const platform = platformName(settings.target, say);
  const title = isYaml
    ? say('Convert all templates in this file', '转换此文件中的全部模板')
    : say(`Convert the whole file for ${platform}`, closedUp(`将整个文件转换为 ${platform} 的格式`));
  return [{ title, kind: QuickFix, command: Command.create(title, CONVERT_COMMAND, uri) }];
}

function safeFixes(document: OpenDocument, kind: string): Action[] {
  const edits = document.isMarkdown ? document.analysis.repairs() : [];
  const title = speaker(document.settings.locale)(
    'Apply all safe Chat Markdown fixes',
    '应用全部安全的 Chat Markdown 修复',
  );
  return edits.length > 0 ? [{ title, kind, edits }] : [];
}
