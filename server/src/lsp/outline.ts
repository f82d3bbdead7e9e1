// The messages of a reply with their headings, as symbols and as folding ranges.
import { type Connection, FoldingRangeKind, SymbolKind } from 'vscode-languageserver';
import type { DocumentSymbol, FoldingRange, SymbolInformation } from 'vscode-languageserver';
import { partitionPoint, sizeLabel, speaker, type Heading, type Range } from '../engine/service';
import { type Client, ignoreRefusal } from './client';
import type { Documents } from './documents';
import type { OpenDocument } from './open-document';
import { shownPlan } from './planning';

/** A message, or a heading with the text under it. */
interface Section extends Range {
  name: string;
  /** Of a message. */
  size?: string;
  children: Section[];
}

export function registerOutline(connection: Connection, documents: Documents, client: Client): void {
  connection.onDocumentSymbol(({ textDocument: { uri } }, token) =>
    documents.answer(uri, token, (document) => {
      const { symbolKind, hierarchicalDocumentSymbolSupport } = client.capabilities.textDocument?.documentSymbol ?? {};
      const messageKind = symbolKind?.valueSet?.includes(SymbolKind.Event) ? SymbolKind.Event : SymbolKind.Module;
      const symbols = sectionsOf(document)?.map((section) => symbolOf(section, document, messageKind));
      return symbols && !hierarchicalDocumentSymbolSupport ? flattened(symbols, uri) : (symbols ?? null);
    }),
  );

  // Null, unlike an empty list, leaves an editor's own folding by indentation in place.
  connection.onFoldingRanges(({ textDocument }, token) =>
    documents.answer(textDocument.uri, token, (document) => {
      const sections = sectionsOf(document) ?? [];
      const [first, second] = sections;
      const folds = foldsOf(first?.size && !second ? first.children : sections, document);
      return folds.length > 0 ? folds : null;
    }),
  );

  documents.onDidRefresh(() => {
    if (!client.capabilities.workspace?.foldingRange?.refreshSupport) return;
    connection.languages.foldingRange.refresh().catch(ignoreRefusal);
  });
}

function sectionsOf(document: OpenDocument): Section[] | undefined {
  // Beside the editor's own outline of a README, a second one would fold both away.
  if (document.text.languageId === 'markdown' && document.settings.kind !== 'reply' && document.type.kind !== 'reply')
    return undefined;
  const plan = shownPlan(document);
  const text = document.text.getText();
  if (!plan) {
    const hasOnlyOurs = document.isMarkdown && document.type.kind === 'reply';
    return hasOnlyOurs ? nested(document.analysis.headings(), text.length, text) : undefined;
  }
  const { settings } = document;
  const say = speaker(settings.locale);
  const headings = document.analysis.headings();
  const countBefore = (offset: number) => partitionPoint(headings, ({ start }) => start < offset);
  return plan.messages.map(({ start, end, title, gauge }, index) => ({
    start,
    end,
    name: say(`Message ${index + 1}: `, `第 ${index + 1} 条：`) + title.replace(/ ?\(\d+\/\d+\)$/, ''),
    size: sizeLabel(gauge, settings),
    children: nested(headings.slice(countBefore(start), countBefore(end)), end, text),
  }));
}

/** Each heading reaches to the next that is no deeper, or to `end`. */
function nested(headings: Heading[], end: number, text: string): Section[] {
  const top: Section[] = [];
  const open: (Section & { depth: number })[] = [];
  for (const { start, depth, text: words } of headings) {
    let before = start;
    while (/\s/.test(text.charAt(before - 1))) before--;
    for (let last = open.at(-1); last && last.depth >= depth; last = open.at(-1)) {
      last.end = before;
      open.pop();
    }
    const section = { start, end, depth, name: `${'#'.repeat(depth)} ${words}`.trim(), children: [] };
    (open.at(-1)?.children ?? top).push(section);
    open.push(section);
  }
  return top;
}

function symbolOf(section: Section, document: OpenDocument, messageKind: SymbolKind): DocumentSymbol {
  const range = document.rangeOf(section);
  return {
    name: section.name,
    detail: section.size,
    kind: section.size ? messageKind : SymbolKind.String,
    range,
    selectionRange: { start: range.start, end: range.start },
    children: section.children.map((child) => symbolOf(child, document, messageKind)),
  };
}

function flattened(symbols: DocumentSymbol[], uri: string, containerName?: string): SymbolInformation[] {
  return symbols.flatMap(({ name, kind, range, children = [] }) => [
    { name, kind, containerName, location: { uri, range } },
    ...flattened(children, uri, name),
  ]);
}

/** Two messages may share a line, but two folds may not; and a line starts one fold, the outermost. */
function foldsOf(sections: Section[], document: OpenDocument, lastLine = Infinity): FoldingRange[] {
  const lineOf = (offset: number) => document.text.positionAt(offset).line;
  return sections.flatMap(({ start, end, size, children }, index) => {
    const next = sections[index + 1];
    const startLine = lineOf(start);
    const endLine = Math.min(lineOf(end), next ? lineOf(next.start) - 1 : lastLine);
    if (startLine >= endLine) return [];
    const inner = foldsOf(children, document, endLine).filter((fold) => fold.startLine > startLine);
    return [{ startLine, endLine, kind: size ? FoldingRangeKind.Region : undefined }, ...inner];
  });
}
