// The colours and dividers of splits. Their labels are the server's inlay hints.
import { DecorationRangeBehavior, Disposable, OverviewRulerLane, Range, ThemeColor, window } from 'vscode';
import type { DecorationRenderOptions, Position, TextDocument, TextEditor, TextEditorDecorationType } from 'vscode';
import type { Overviews } from './overviews';

const SHORT_LINE = 16;

interface Style {
  /** On the marker itself, or at the place of a cut. */
  mark: TextEditorDecorationType;
  /** Colours the label. It reaches one character further, since only then does it take the label in. */
  label?: TextEditorDecorationType;
  /** Across the editor, where the split has a line to itself. */
  divider?: Record<'band' | 'ruleAtTop' | 'ruleAtBottom', TextEditorDecorationType>;
}

export function registerDecorations(overviews: Overviews): Disposable {
  const inert = inertStyle();
  const styles = {
    marker: cutStyle('split', 'solid'),
    size: cutStyle('sizeCut', 'dashed'),
    merged: inert,
    empty: inert,
  };
  const types = [...new Set(Object.values(styles))].flatMap(({ mark, label, divider }) => [
    mark,
    ...(label ? [label] : []),
    ...Object.values(divider ?? {}),
  ]);

  function draw(editor: TextEditor): void {
    const { document } = editor;
    const overview = overviews.of(document);
    // Until the answer for this version comes, VS Code moves the old decorations with the text: nothing flickers.
    if (overview && overview.version !== document.version) return;
    const drawn = new Map(types.map((type) => [type, [] as Range[]]));
    for (const [kind, ...place] of overview?.splits ?? []) {
      const { mark, label, divider } = styles[kind];
      const range = new Range(...place);
      drawn.get(mark)?.push(range);
      if (label) drawn.get(label)?.push(range.with(undefined, after(document, range.end)));
      const isAlone = document.lineAt(range.end).text.trim() === document.getText(range).trim();
      if (!divider || !isAlone) continue;
      drawn.get(divider.band)?.push(range);
      // A border repeats on each row of a wrapped line, so it goes under the line above if that is too short to wrap.
      const above = range.start.line > 0 ? document.lineAt(range.start.line - 1) : undefined;
      if (above && above.text.length <= SHORT_LINE) drawn.get(divider.ruleAtBottom)?.push(above.range);
      else drawn.get(divider.ruleAtTop)?.push(range);
    }
    for (const [type, ranges] of drawn) editor.setDecorations(type, ranges);
  }

  return Disposable.from(
    ...types,
    overviews.onDidChange((document) => {
      window.visibleTextEditors.filter((editor) => editor.document === document).forEach(draw);
    }),
    window.onDidChangeVisibleTextEditors((editors) => editors.forEach(draw)),
  );
}

function after(document: TextDocument, position: Position): Position {
  const { range, rangeIncludingLineBreak } = document.lineAt(position);
  return position.isEqual(range.end) ? rangeIncludingLineBreak.end : position.translate(0, 1);
}

/** A mark never grows with what is typed beside it. */
const rangeBehavior = DecorationRangeBehavior.ClosedClosed;

const wholeLine = (options: DecorationRenderOptions) =>
  window.createTextEditorDecorationType({ rangeBehavior, isWholeLine: true, ...options });

function cutStyle(colorName: string, borderStyle: string): Style {
  const color = new ThemeColor(`chatMarkdown.${colorName}Foreground`);
  const backgroundColor = new ThemeColor(`chatMarkdown.${colorName}Background`);
  return {
    mark: window.createTextEditorDecorationType({
      rangeBehavior,
      color,
      backgroundColor,
      fontWeight: 'bold',
      overviewRulerColor: color,
      overviewRulerLane: OverviewRulerLane.Center,
    }),
    // A hint has no colour of its own. Unlike `color`, this leaves alone the character that follows it.
    label: window.createTextEditorDecorationType({
      rangeBehavior,
      textDecoration: `none; --vscode-editorInlayHint-foreground: var(--vscode-chatMarkdown-${colorName}Foreground)`,
    }),
    divider: {
      band: wholeLine({ color, backgroundColor }),
      ruleAtTop: wholeLine({ borderColor: color, borderStyle, borderWidth: '1px 0 0 0' }),
      ruleAtBottom: wholeLine({ borderColor: color, borderStyle, borderWidth: '0 0 1px 0' }),
    },
  };
}

function inertStyle(): Style {
  const color = new ThemeColor('chatMarkdown.inertMarkerForeground');
  return { mark: window.createTextEditorDecorationType({ rangeBehavior, color, textDecoration: 'line-through' }) };
}
