import { setTimeout as sleep } from 'node:timers/promises';
import { type CancellationToken, LSPErrorCodes, ResponseError } from 'vscode-languageserver';
import type { Range as LspRange, TextEdit } from 'vscode-languageserver';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import { URI, Utils } from 'vscode-uri';
import type { Analysis, Edit, Range, Settings } from '../engine/service';
import type { Request, Resolved } from '../inputs/config/configuration';
import { type FileType, holdsMarkdown } from '../inputs/file-type';
import { Log } from '../inputs/logs/log';
import { createAnalysis } from '../inputs/mdx/analysis';
import type { TemplateRequest } from '../inputs/templates/template-file';
import { samplePaths } from '../inputs/templates/values';
import { isConfigFile, typeOf } from './document-type';
import { inSlices, pace, throwIfCancelled } from './scheduler';

/** A table or YAML is parsed in one step, so a long one waits for a pause in the typing. */
const LONG_CONTAINER = 100_000;
const PAUSE_MS = 300;

/** How a template reaches the files around it. */
interface Neighbours extends Pick<TemplateRequest, 'openText'> {
  workspaceOf: (path: string | undefined) => string | undefined;
  /** A template has come to include other files than before. */
  onIncluded: () => void;
}

/** A text, its settings, and what has been worked out about it. Nothing is worked out before it is asked for. */
export class OpenDocument {
  readonly uri: string;
  /** Absent unless the document is a file. */
  readonly path?: string;
  /** Without its folder. */
  readonly name: string;
  readonly type: FileType;
  /** Goes up whenever the text or its configuration changes, and when it is closed. */
  revision = 0;
  private resolved?: Resolved;
  private pause?: Promise<void>;
  private keptAnalysis?: Analysis;
  private readonly keptSampleAnalyses: Analysis[] = [];
  private included: string[] = [];
  private keptLog?: Log;

  constructor(
    readonly text: TextDocument,
    private readonly resolve: (request: Request) => Resolved,
    private readonly neighbours: Neighbours,
  ) {
    const uri = URI.parse(text.uri);
    this.uri = text.uri;
    this.name = Utils.basename(uri);
    this.path = uri.scheme === 'file' ? uri.fsPath : undefined;
    this.type = typeOf(uri.path, text.languageId);
  }

  get config(): Resolved {
    return (this.resolved ??= this.resolve({ path: this.path, text: this.text.getText(), type: this.type }));
  }

  get settings(): Settings {
    return this.config.settings;
  }

  get isConfig(): boolean {
    return isConfigFile(this.name);
  }

  /** False for JSON, and for a template of something other than Markdown. */
  get isMarkdown(): boolean {
    return this.type.format !== 'log' && holdsMarkdown(this.name, this.text.getText());
  }

  /** False for JSON that holds no reply. Use it inside `compute`. */
  get isLog(): boolean {
    return this.type.format === 'log' && !this.isConfig && this.log.records().length > 0;
  }

  /** Use it inside `compute`. */
  get analysis(): Analysis {
    return (this.keptAnalysis = this.reused(this.keptAnalysis)).update(this.text.getText());
  }

  get template(): TemplateRequest {
    const { path, settings, neighbours } = this;
    return {
      path,
      settings,
      text: this.text.getText(),
      workspace: neighbours.workspaceOf(path),
      openText: neighbours.openText,
    };
  }

  /** The files that its rendering has read, and the sample files that it would read if they existed. */
  get templateFiles(): string[] {
    return this.path === undefined ? [] : [...samplePaths(this.path), ...this.included];
  }

  noteIncluded(paths: string[]): void {
    const isNew = paths.some((path) => !this.included.includes(path));
    this.included = paths;
    if (isNew) this.neighbours.onIncluded();
  }

  /** For the text that a template gives in one scenario. Use it inside `compute`. */
  sampleAnalysis(scenario: number): Analysis {
    return (this.keptSampleAnalyses[scenario] = this.reused(this.keptSampleAnalyses[scenario]));
  }

  /** Use it inside `compute`. */
  get log(): Log {
    if (this.keptLog?.settings !== this.settings) this.keptLog = new Log(this.settings, pace);
    return this.keptLog.update(this.text.getText());
  }

  /** How much of a log its check has come through, from 0 to 1. */
  get shareChecked(): number {
    return this.keptLog?.shareChecked ?? 0;
  }

  /** Ends all work in progress. What that work finished is kept for the next. */
  invalidate(): void {
    this.revision++;
    this.resolved = undefined;
    if (this.type.container && this.text.getText().length > LONG_CONTAINER) this.pause = sleep(PAUSE_MS);
  }

  /** Runs `work` in slices. Rejects once the request is cancelled or the document has moved on. */
  compute<T>(work: () => T, token?: CancellationToken): Promise<T> {
    const { revision } = this;
    return this.computeWhile(() => revision === this.revision, work, token);
  }

  /** As `compute`, for what is asked only once: new settings do not end it, but are used from then on. */
  computeForText<T>(work: () => T, token?: CancellationToken): Promise<T> {
    const { version } = this.text;
    return this.computeWhile(() => version === this.text.version, work, token);
  }

  rangeOf({ start, end }: Range): LspRange {
    return { start: this.text.positionAt(start), end: this.text.positionAt(end) };
  }

  textEdits(edits: readonly Edit[]): TextEdit[] {
    return edits.map((edit) => ({ range: this.rangeOf(edit), newText: edit.text }));
  }

  private async computeWhile<T>(isCurrent: () => boolean, work: () => T, token?: CancellationToken): Promise<T> {
    if (this.pause) await this.pause;
    return inSlices(() => {
      throwIfCancelled(token);
      if (!isCurrent()) throw new ResponseError(LSPErrorCodes.ContentModified, 'The document changed.');
      return work();
    });
  }

  private reused(kept: Analysis | undefined): Analysis {
    return kept?.settings === this.settings ? kept : createAnalysis(this.config.settings, pace);
  }
}
