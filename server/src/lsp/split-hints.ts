// The label of each split, as an inlay hint: word wrap counts those, and every editor draws them.
import type { Connection, InlayHint, MarkupKind, Range } from 'vscode-languageserver';
import { findTags, sizeLabel, speaker, type Plan, type Settings, type Split } from '../engine/service';
import { PreviewedNotification } from '../protocol';
import { type Client, ignoreRefusal } from './client';
import type { Documents } from './documents';
import type { OpenDocument } from './open-document';
import { shownPlan } from './planning';
import { explainSplit, limitingPlatform } from './split-explanation';
import { splitPlace } from './split-place';

export function registerSplitHints(connection: Connection, documents: Documents, client: Client): void {
  connection.languages.inlayHint.on(({ textDocument: { uri }, range }, token) =>
    documents.answer(uri, token, (document) => {
      const plan = shownPlan(document, uri === documents.previewed);
      return plan ? hintsIn(range, plan, document, client.markupKind) : [];
    }),
  );

  function refresh(): void {
    if (!client.capabilities.workspace?.inlayHint?.refreshSupport) return;
    connection.languages.inlayHint.refresh().catch(ignoreRefusal);
  }
  documents.onDidRefresh(refresh);
  connection.onNotification(PreviewedNotification, ({ uri }) => {
    documents.previewed = uri;
    refresh();
  });
}

function hintsIn(range: Range, plan: Plan, document: OpenDocument, markupKind: MarkupKind): InlayHint[] {
  const { text, settings } = document;
  const [first, last] = [text.offsetAt(range.start), text.offsetAt(range.end)];
  const restOfLineIsBlank = /[ \t]*(?![^\r\n])/y;
  return plan.splits.flatMap((split) => {
    const position = splitPlace(split, document).end;
    const offset = text.offsetAt(position);
    if (offset < first || offset > last) return [];
    restOfLineIsBlank.lastIndex = offset;
    const endsLine = restOfLineIsBlank.test(text.getText());
    return {
      position,
      label: endsLine ? labelOf(split, plan, settings) : badgeOf(split, plan, settings),
      tooltip: explainSplit(split, plan, settings, markupKind),
      paddingLeft: position.character > 0,
      paddingRight: /\S/.test(text.getText().charAt(offset)),
    };
  });
}

/** VS Code may cut a hint short, so the least needed part comes last. It wraps one after a bar, but not at a space. */
function labelOf({ kind, next }: Split, { messages }: Plan, settings: Settings): string {
  const say = speaker(settings.locale);
  const message = messages[next];
  if (kind === 'merged') {
    const { minChunkSize } = settings.chunking;
    return say(`merged: under minChunkSize (${minChunkSize})`, `已合并：不足 minChunkSize（${minChunkSize}）`);
  }
  if (kind === 'empty' || !message) return say('no effect: the message would be empty', '不起作用：消息为空');
  const unrendered = findTags(message.text, settings.tags).length > 0 ? say(', before rendering', '（渲染前）') : '';
  return [
    kind === 'size' && `✂ ${say('cut for size', '超长切分')}`,
    say(`message ${next + 1} of ${messages.length}`, `第 ${next + 1} 条，共 ${messages.length} 条`),
    // VS Code would wrap "20,000" after its comma.
    sizeLabel(message.gauge, settings).replaceAll(',', '') + unrendered,
    limitingPlatform(message, settings),
  ]
    .filter(Boolean)
    .join(' | ');
}

/** Short enough to stand among the user's words. */
function badgeOf({ kind, next }: Split, { messages }: Plan, { locale }: Settings): string {
  const say = speaker(locale);
  if (kind === 'merged') return say('merged', '已合并');
  if (kind === 'empty') return say('no effect', '不起作用');
  return `${kind === 'size' ? '✂ ' : ''}${next + 1}/${messages.length}`;
}
