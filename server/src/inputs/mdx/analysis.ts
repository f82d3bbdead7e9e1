import { Analysis, overlaps, partitionPoint, replacement } from '../../engine/service';
import type { Edit, Findings, Query, Range } from '../../engine/service';
import type { LogSettings } from '../logs/settings';
import { markdownOf, type MdxMarkdown } from './markdown';

/** The analysis of a file's own text. */
export const createAnalysis = (settings: LogSettings, pace?: () => void): Analysis =>
  settings.isMdx ? new MdxAnalysis(settings, pace) : new Analysis(settings, pace);

/** Checks and fixes only the Markdown of an MDX file. */
class MdxAnalysis extends Analysis {
  private readonly inner: Analysis;
  private read?: MdxMarkdown;

  constructor(settings: LogSettings, pace?: () => void) {
    super(settings, pace);
    this.inner = new Analysis({ ...settings, tags: 'off' }, pace);
  }

  override findings(query?: Query): Findings {
    const { revision } = this.markdown;
    const { findings, capped } = this.inner.update(revision.text).findings(query);
    const placed = findings.map((finding) => ({
      ...finding,
      ...revision.toSource(finding),
      fixes: finding.fixes.flatMap((fix) => {
        const edits = fix.edits.flatMap((edit) => this.inFile(edit) ?? []);
        return edits.length === fix.edits.length ? { ...fix, edits } : [];
      }),
    }));
    return { findings: placed.filter((finding) => !this.isInScript(finding)), capped };
  }

  override repairs(): Edit[] {
    const edits = this.inner.update(this.markdown.revision.text).repairs();
    return edits.flatMap((edit) => this.inFile(edit) ?? []);
  }

  private get markdown(): MdxMarkdown {
    if (this.read?.revision.source !== this.text) this.read = markdownOf(this.text, this.bodyStart);
    return this.read;
  }

  /** Nothing for an edit that would change a script, or write what MDX takes for one. */
  private inFile(edit: Edit): Edit | undefined {
    const { revision } = this.markdown;
    // A new line goes before the indent that the Markdown lacks, and other text after it.
    const at = revision.sourceOffset(edit.start, /^[\r\n]|[\r\n]$/.test(edit.text) ? 'end' : 'start');
    const placed = edit.start < edit.end ? revision.toSource(edit) : { start: at, end: at };
    const script = this.scriptFrom(placed.start);
    return /[<{]/.test(edit.text) || (script && overlaps(script, placed)) ? undefined : replacement(placed, edit.text);
  }

  private isInScript({ start, end }: Range): boolean {
    const script = this.scriptFrom(start);
    return script !== undefined && script.start <= start && end <= script.end;
  }

  private scriptFrom(offset: number): Range | undefined {
    const { scripts } = this.markdown;
    return scripts[partitionPoint(scripts, ({ end }) => end <= offset)];
  }
}
