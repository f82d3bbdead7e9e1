// The titles, buttons and other parts of a request, drawn around its texts.
import type { Settings } from '../options/settings';
import { readRequest } from '../receive';
import { anchor, element, notifying, text } from '../receive/elements';
import { readsMarkdown } from '../receive/read';
import type { Piece, Row } from '../receive/request';
import { isText } from '../receive/rows';
import { speaker, type Say } from '../text/locale';
import { draw, safeHtml } from './draw';
import { Html, markup } from './html';
import { SLOT } from './section';

function drawPiece({ kind, label, address = '' }: Piece, say: Say): Html {
  if (kind === 'rule') return markup`<hr>`;
  if (kind === 'title') return markup`<strong>${label}</strong>`;
  if (kind === 'button') return markup`<span class="button">${label}</span>`;
  if (kind === 'link') return new Html(safeHtml(anchor(address, [text(label)], say)));
  if (kind === 'mention') return new Html(safeHtml(element('span', [text(label)], notifying(say))));
  if (kind === 'text') return markup`${label}`;
  return markup`<span class="tag">${say(`Not drawn here: ${label}`, `此处未显示：${label}`)}</span>`;
}

export function drawPieces(pieces: Piece[], { locale }: Settings): Html {
  return markup`<div class="lines row">${pieces.map((piece) => drawPiece(piece, speaker(locale)))}</div>`;
}

function drawRow(row: Row, settings: Settings): Html {
  if (!isText(row)) return drawPieces(row, settings);
  const { target, parseMode = 'HTML', variant, muted } = row;
  const own = { ...settings, target, parseMode, variant, muted };
  return markup`<div class="${readsMarkdown(own) ? 'passage' : 'lines'} row">${new Html(draw(row.text, own))}</div>`;
}

/** What the bubble of a request holds. Where its texts stand together, the slot takes their place. */
export function drawRequest(body: unknown, settings: Settings): Html[] {
  const { texts = [], rows = [] } = readRequest(body, settings.target) ?? {};
  if (rows.length === 0) return [SLOT];
  const drawn = (some: Row[]) => some.map((row) => drawRow(row, settings));
  const [start, end] = [rows.findIndex(isText), rows.findLastIndex(isText) + 1];
  // Of texts inside a string of JSON, the slot gets only the first.
  const isTogether =
    start >= 0 && !texts[1]?.inner && end - start === texts.length && rows.slice(start, end).every(isText);
  return isTogether ? [...drawn(rows.slice(0, start)), SLOT, ...drawn(rows.slice(end))] : drawn(rows);
}
