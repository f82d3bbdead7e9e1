import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type Connection, type Diagnostic, DiagnosticSeverity, Range, ResponseError } from 'vscode-languageserver';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import { speaker, type Finding, type Locale, type Severity } from '../engine/service';
import type { ConfigProblem } from '../inputs/config/problem';
import { reasonOf } from '../inputs/input-error';
import { SOURCE } from '../protocol';
import type { Client } from './client';
import type { Documents } from './documents';
import { FileWatcher } from './file-watcher';
import { reportOf } from './findings';
import type { OpenDocument } from './open-document';
import type { Problems } from './problems';
import { withProgress } from './progress';

const SEVERITIES: Record<Severity, DiagnosticSeverity> = {
  hint: DiagnosticSeverity.Hint,
  info: DiagnosticSeverity.Information,
  warning: DiagnosticSeverity.Warning,
  error: DiagnosticSeverity.Error,
};

/** The page ships in the package, beside the folder of this bundle. */
const RULES_PAGE = pathToFileURL(join(__dirname, '..', 'docs', 'rules.md')).href;

export function registerDiagnostics(
  connection: Connection,
  documents: Documents,
  problems: Problems,
  client: Client,
): void {
  // An editor may hold a deleted file open, even with no tab. It has no problems until it is edited or comes back.
  const deletedAtVersion = new WeakMap<OpenDocument, number>();
  const watcher = new FileWatcher((path, exists) => {
    const document = documents.atPath(path);
    if (!document || (exists && !deletedAtVersion.delete(document))) return;
    if (!exists) deletedAtVersion.set(document, document.text.version);
    check(document);
  });
  const watch = () => watcher.watchOnly(new Set(documents.all().flatMap(({ path }) => path ?? [])));

  function check(document: OpenDocument): void {
    if (!document.isConfig) problems.expect(publish(document));
  }

  async function publish(document: OpenDocument): Promise<void> {
    const { uri, revision } = document;
    await documents.ready;
    if (revision !== document.revision) return;
    const diagnostics = await withProgress(connection, document, client, diagnosticsOf(document)).catch(
      (error: unknown) => {
        if (error instanceof ResponseError) return [];
        connection.console.error(`Checking ${uri} failed: ${(error as Error).stack}`);
        return [failureDiagnostic(error, document.settings.locale)];
      },
    );
    if (revision !== document.revision) return;
    const { version } = document.text;
    problems.publish(uri, deletedAtVersion.get(document) === version ? [] : diagnostics, version);
  }

  documents.onDidOpen(watch);
  documents.onDidChange(check);
  documents.onDidClose(({ uri, isConfig }) => {
    watch();
    if (!isConfig) problems.publish(uri, []);
  });
}

export async function diagnosticsOf(document: OpenDocument): Promise<Diagnostic[]> {
  const { findings, capped, sampleNote } = await reportOf(document);
  const diagnostics = findings.map((finding) => toDiagnostic(finding, document));
  const say = speaker(document.settings.locale);
  for (const rule of capped) {
    const last = diagnostics.findLast(({ code }) => code === rule);
    if (!last) continue;
    last.message += say(
      ' (More of this rule follow in this file, and are not shown.)',
      '（此文件后面还有同类问题，未显示。）',
    );
  }
  if (sampleNote) diagnostics.unshift(aboutFile(sampleNote, DiagnosticSeverity.Information));
  const inFrontMatter = document.config.problems.filter(({ origin }) => origin === 'front-matter');
  return [...inFrontMatter.map((problem) => problemDiagnostic(problem, document.text)), ...diagnostics];
}

/** Fixes stay behind: few are ever asked for. */
export function toDiagnostic(finding: Finding, document: OpenDocument): Diagnostic & { message: string } {
  return {
    range: document.rangeOf(finding),
    severity: SEVERITIES[finding.severity],
    code: finding.rule,
    codeDescription: { href: `${RULES_PAGE}#${finding.rule}` },
    source: SOURCE,
    message: finding.message,
  };
}

export function problemDiagnostic({ start, end, message }: ConfigProblem, text: TextDocument): Diagnostic {
  const range = { start: text.positionAt(start), end: text.positionAt(end) };
  return { range, message, severity: DiagnosticSeverity.Warning, source: SOURCE };
}

/** A file that could not be checked must not look sound. */
export function failureDiagnostic(error: unknown, locale: Locale): Diagnostic {
  const reason = reasonOf(error, speaker(locale));
  const message = speaker(locale)(`This file was not checked: ${reason}`, `未能检查此文件：${reason}`);
  return aboutFile(message, DiagnosticSeverity.Warning);
}

function aboutFile(message: string, severity: DiagnosticSeverity): Diagnostic & { message: string } {
  return { range: Range.create(0, 0, 0, 0), severity, source: SOURCE, message };
}
