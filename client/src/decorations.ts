import { DecorationRangeBehavior, Disposable, OverviewRulerLane, Range, ThemeColor, window } from 'vscode';
import type { DecorationOptions, TextEditor, TextEditorDecorationType } from 'vscode';
import type { LabelledSplit } from '../../server/src/protocol';
import type { Overviews } from './overviews';

/** Each label is a style rule of its own, and thousands of them stall the editor. */
const MOST_DRAWN = 200;

interface Style {
  /** On the marker itself, or at the place of a cut. */
  mark: TextEditorDecorationType;
  /** Across the editor, where the split has a line to itself. */
  divider?: TextEditorDecorationType;
  /** At the end of the line. Word wrap does not count it, so anywhere else it would push text out of view. */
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
  const types = [...new Set(Object.values(styles))].flatMap(({ mark, divider, label }) =>
    [mark, divider ?? [], label].flat(),
  );

  function draw(editor: TextEditor): void {
    const { document } = editor;
    const overview = overviews.of(document);
    // Until the answer for this version comes, VS Code moves the old decorations with the text: nothing flickers.
    if (overview && overview.version !== document.version) return;
    const drawn = new Map(types.map((type) => [type, [] as DecorationOptions[]]));
    const add = (type: TextEditorDecorationType, range: Range, contentText?: string, margin = '0 0.6em') =>
      drawn.get(type)?.push({ range, renderOptions: contentText ? { after: { contentText, margin } } : undefined });

    const splits = nearView(overview?.splits ?? [], editor);
    let labels: string[] = [];
    for (const [index, split] of splits.entries()) {
      const { mark, divider, label } = styles[split.kind];
      const { start, end } = split.range;
      const range = new Range(start.line, start.character, end.line, end.character);
      const line = document.lineAt(end.line);
      const endsLine = line.text.slice(end.character).trim() === '';
      add(mark, range, endsLine ? undefined : split.badge, '0 0.3em');
      if (divider && endsLine && start.character <= line.firstNonWhitespaceCharacterIndex) add(divider, range);

      // VS Code draws attachments at one place in no fixed order, so the splits of a line share one.
      labels.push(split.label);
      if (splits[index + 1]?.range.end.line === end.line) continue;
      add(label, new Range(line.range.end, line.range.end), labels.join(' │ '), line.text === '' ? '0' : undefined);
      labels = [];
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

/** VS Code has no option for an attachment's font or padding, but writes `textDecoration` into its style rule as it is. */
const SMALL = 'none; font-size: 0.85em';
const PILL = `${SMALL}; padding: 0 0.4em; border-radius: 0.6em`;

/** A label stays behind what is typed at the end of its line. A mark never grows. */
const atLineEnd = { rangeBehavior: DecorationRangeBehavior.OpenOpen };
const inPlace = { rangeBehavior: DecorationRangeBehavior.ClosedClosed };

function cutStyle(colorName: string, borderStyle: string): Style {
  const color = new ThemeColor(`chatMarkdown.${colorName}Foreground`);
  const backgroundColor = new ThemeColor(`chatMarkdown.${colorName}Background`);
  return {
    mark: window.createTextEditorDecorationType({
      ...inPlace,
      color,
      overviewRulerColor: color,
      overviewRulerLane: OverviewRulerLane.Center,
      after: { color, backgroundColor, border: `1px ${borderStyle}`, textDecoration: PILL },
    }),
    divider: window.createTextEditorDecorationType({
      ...inPlace,
      isWholeLine: true,
      backgroundColor,
      borderColor: color,
      borderStyle,
      borderWidth: '1px 0 0 0',
    }),
    label: window.createTextEditorDecorationType({ ...atLineEnd, after: { color, textDecoration: SMALL } }),
  };
}

function inertStyle(): Style {
  const color = new ThemeColor('chatMarkdown.inertMarkerForeground');
  return {
    mark: window.createTextEditorDecorationType({ ...inPlace, color, textDecoration: 'line-through' }),
    label: window.createTextEditorDecorationType({
      ...atLineEnd,
      after: { color, fontStyle: 'italic', textDecoration: SMALL },
    }),
  };
}
