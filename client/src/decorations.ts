import { DecorationRangeBehavior, Disposable, OverviewRulerLane, Range, ThemeColor, window } from 'vscode';
import type { DecorationOptions, TextDocument, TextEditor, TextEditorDecorationType } from 'vscode';
import type { LabelledSplit } from '../../server/src/protocol';
import type { Overviews } from './overviews';

/** Each label is a style rule of its own, and thousands of them stall the editor. */
const MOST_DRAWN = 200;

interface Style {
  /** The line across the editor, where the split has a line to itself. */
  divider?: TextEditorDecorationType;
  label: TextEditorDecorationType;
}

export function registerDecorations(overviews: Overviews): Disposable {
  const inert = inertStyle();
  const styles = {
    marker: cutStyle('split', 'solid'),
    size: cutStyle('sizeCut', 'dashed'),
    merged: inert,
    empty: inert,
  };
  const types = [...new Set(Object.values(styles))].flatMap(({ divider, label }) =>
    divider ? [divider, label] : label,
  );

  function draw(editor: TextEditor): void {
    const { document } = editor;
    const overview = overviews.of(document);
    // Until the answer for this version comes, VS Code moves the old decorations with the text: nothing flickers.
    if (overview && overview.version !== document.version) return;
    const drawn = new Map(types.map((type) => [type, [] as DecorationOptions[]]));
    for (const split of nearView(overview?.splits ?? [], editor)) {
      const { divider, label } = styles[split.kind];
      const { range, ownsLine } = place(split, document);
      const margin = split.kind === 'size' && ownsLine ? '0' : '0 0.6em';
      drawn.get(label)?.push({ range, renderOptions: { after: { contentText: split.label, margin } } });
      if (divider && ownsLine) drawn.get(divider)?.push({ range });
    }
    for (const [type, decorations] of drawn) editor.setDecorations(type, decorations);
  }

  return Disposable.from(
    ...types,
    overviews.onDidChange((document) => {
      window.visibleTextEditors.filter((editor) => editor.document === document).forEach(draw);
    }),
    window.onDidChangeVisibleTextEditors((editors) => editors.forEach(draw)),
    window.onDidChangeTextEditorVisibleRanges(({ textEditor }) => {
      if ((overviews.of(textEditor.document)?.splits.length ?? 0) > MOST_DRAWN) draw(textEditor);
    }),
  );
}

function nearView(splits: LabelledSplit[], editor: TextEditor): LabelledSplit[] {
  const topLine = editor.visibleRanges[0]?.start.line ?? 0;
  const first = Math.max(0, splits.findLastIndex(({ range }) => range.start.line < topLine) - MOST_DRAWN / 4);
  return splits.length > MOST_DRAWN ? splits.slice(first, first + MOST_DRAWN) : splits;
}

function place({ range: { start, end } }: LabelledSplit, document: TextDocument): { range: Range; ownsLine: boolean } {
  const range = new Range(start.line, start.character, end.line, end.character);
  return { range, ownsLine: document.lineAt(start.line).text.trim() === document.getText(range).trim() };
}

const rangeBehavior = DecorationRangeBehavior.ClosedClosed;

function cutStyle(colorName: string, borderStyle: string): Style {
  const color = new ThemeColor(`chatMarkdown.${colorName}Foreground`);
  const backgroundColor = new ThemeColor(`chatMarkdown.${colorName}Background`);
  return {
    divider: window.createTextEditorDecorationType({
      rangeBehavior,
      isWholeLine: true,
      backgroundColor,
      borderColor: color,
      borderStyle,
      borderWidth: '1px 0 0 0',
    }),
    label: window.createTextEditorDecorationType({
      rangeBehavior,
      overviewRulerColor: color,
      overviewRulerLane: OverviewRulerLane.Center,
      after: { color },
    }),
  };
}

function inertStyle(): Style {
  const color = new ThemeColor('chatMarkdown.inertMarkerForeground');
  return {
    label: window.createTextEditorDecorationType({
      rangeBehavior,
      color,
      textDecoration: 'line-through',
      after: { color, fontStyle: 'italic' },
    }),
  };
}
