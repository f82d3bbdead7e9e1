// Which column of a table holds the replies.
import { markup, section, speaker, type Html, type Section } from '../../engine/service';
import { columnsOf } from '../../inputs/logs/table';
import type { OpenDocument } from '../open-document';
import { fileChoice, option } from './controls';

const columnsIn = ({ type, text, config }: OpenDocument): ReturnType<typeof columnsOf> =>
  type.container === 'table' ? columnsOf(text.getText(), config.settings.field) : { names: [] };

/** For the toolbar. */
export function columnChooser(document: OpenDocument): Html | undefined {
  const { names, chosen } = columnsIn(document);
  if (names.length < 2) return undefined;
  const label = speaker(document.settings.locale)('Column', '回复列');
  const options = names.map((name) => option(name, name, chosen));
  return markup`<label>${label}${fileChoice('field', label, options)}</label>`;
}

/** For a table in which no reply was found. */
export function columnOffer(document: OpenDocument): Section[] {
  const { names, chosen } = columnsIn(document);
  if (names.length === 0) return [];
  const say = speaker(document.settings.locale);
  const empty = chosen && say(`The column "${chosen}" has no replies. `, `“${chosen}”列中没有回复。`);
  const question = say('Which column holds the replies?', '回复在哪一列？');
  const buttons = names.map((name) => markup`<button name="column" value="${name}">${name}</button>`);
  return [section(markup`<p class="note offer">${empty}${question}<span>${buttons}</span></p>`)];
}
