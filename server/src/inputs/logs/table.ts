// Replies in a column of a spreadsheet that was saved as CSV or TSV.
import { shifted, type Range, type Wording } from '../../engine/service';
import type { LogEntry, LogRecord, WholeLog } from './conversation';
import { labelOf } from './label';
import { namesAnyText, namesReply, plain, questionIn } from './names';
import { recordCutter } from './records';
import { concernsTool, roleNamed } from './role';
import { rowsOf, type Cell } from './rows';
import { emptyFile, type WhyEmpty } from './why-empty';

const DELIMITERS = [',', ';', '\t', '|'];
/** For a table of one column, in whose cells a spreadsheet may leave any of those unquoted. */
const NO_DELIMITER = '\0';
/** A title or notes may stand above the header. */
const MAX_HEADER_ROW = 20;
const SNIFFED_LENGTH = 2 ** 16;

const ROLE_COLUMN = /^(?:role|角色)$/;

/** Excel takes such a first line as the name of the separator, and does not show it. */
const SEPARATOR_LINE = /^"?sep=.?"?(?:[\r\n]|$)/i;

const isFilled = ({ text }: Cell): boolean => text.trim() !== '';

interface Header {
  delimiter: string;
  /** Its row, from 0. */
  index: number;
  cells: Cell[];
}

/** Each row is a record, under the number that a spreadsheet shows. `field` names the column of replies. */
export function readTable(text: string, field?: string): WholeLog {
  const header = headerOf(text, field);
  if (!header) return { records: [], whyEmpty: emptyFile };
  const [column, ...rivals] = replyColumns(header.cells, field);
  if (column === undefined || rivals.length > 0)
    return { records: [], whyEmpty: whichColumn(header.cells, field, rivals.length > 0) };

  const names = header.cells.map((cell) => plain(cell.text));
  const { rows, unclosed } = rowsOf(text, names.length === 1 ? NO_DELIMITER : header.delimiter);
  const cut = recordCutter(text);
  const records: LogRecord[] = [];
  const addBroken = (number: number, at: Range, wording: Wording) => {
    const record = cut(number, at);
    records.push({ ...record, fault: { ...shifted(at, -record.start), wording }, entries: [{ type: 'broken' }] });
  };
  const roleColumn = names.findIndex((name, index) => index !== column && ROLE_COLUMN.test(name));
  // A "role" may also be a persona or a job.
  const hasTurns = rows.some((row) => roleNamed(row[roleColumn]?.text) === 'assistant');
  const firstNumber = SEPARATOR_LINE.test(text) ? 0 : 1;
  let asked: string | undefined;

  for (const [index, row] of rows.entries()) {
    const isHeader = index <= header.index || names.every((name, at) => plain(row[at]?.text ?? '') === name);
    if (isHeader || !row.some(isFilled)) continue;
    const number = firstNumber + index;
    const cell = row[column];
    const stray = row.slice(names.length).find(isFilled);
    const role = hasTurns ? roleNamed(row[roleColumn]?.text) : 'assistant';
    if (stray) addBroken(number, stray, tooManyCells(number));
    else if (role === 'user') asked = cell?.text;
    else if (role) {
      const others = Object.fromEntries(names.map((name, at) => [name, at === column ? undefined : row[at]?.text]));
      if (concernsTool(others) && !(cell && isFilled(cell))) continue;
      const record = cut(number, { start: row[0]?.start ?? 0, end: row.at(-1)?.end ?? 0 });
      const about = { question: questionIn(others) ?? asked, label: labelOf(others) };
      records.push({ ...record, entries: [cell ? replyIn(cell, record.start, about) : { type: 'unread' }] });
      asked = undefined;
    }
  }
  const last = firstNumber + rows.length;
  if (unclosed !== undefined) addBroken(last, { start: unclosed, end: unclosed + 1 }, unclosedQuote(last));
  const hasContent = records.some(({ entries }) => entries[0]?.type === 'reply' || entries[0]?.type === 'broken');
  return {
    records: hasContent ? records : [],
    whyEmpty: emptyColumn(header.cells[column]?.text.trim() ?? ''),
    hasField: field !== undefined,
  };
}

/** For a person to choose from. `chosen` is the column that is read now. */
export function columnsOf(text: string, field?: string): { names: string[]; chosen?: string } {
  const cellsFor = (name: string | undefined) => headerOf(text, name)?.cells ?? [];
  const name = replyColumns(cellsFor(field), field).length > 0 ? field : undefined;
  const cells = cellsFor(name);
  const [column = -1, ...rivals] = replyColumns(cells, name);
  const names = cells.filter(isFilled).map((cell) => cell.text.trim());
  return { names: [...new Set(names)], chosen: rivals.length === 0 ? cells[column]?.text.trim() : undefined };
}

function replyIn(cell: Cell, rowStart: number, about: { question?: string; label?: string }): LogEntry {
  const place = { type: 'cell', start: cell.start - rowStart, end: cell.end - rowStart } as const;
  return { type: isFilled(cell) ? 'reply' : 'empty', text: cell.text, place, ...about };
}

/** The separator and the header are found together: the first row that names the column, beside others if any row does. */
function headerOf(text: string, field: string | undefined): Header | undefined {
  const rows = DELIMITERS.flatMap((delimiter) =>
    rowsOf(text.slice(0, SNIFFED_LENGTH), delimiter, MAX_HEADER_ROW).rows.map((cells, index) => {
      const width = cells.filter(isFilled).length;
      return { delimiter, index, cells, width, isNaming: replyColumns(cells, field).length > 0 };
    }),
  )
    .filter(({ width, cells }) => width > 0 && !SEPARATOR_LINE.test(cells[0]?.text ?? ''))
    .sort((a, b) => a.index - b.index || b.cells.length - a.cells.length);
  return (
    rows.find(({ isNaming, width }) => isNaming && width > 1) ??
    rows.find(({ isNaming }) => isNaming) ??
    rows.find(({ width }) => width > 1) ??
    rows[0]
  );
}

function replyColumns(cells: Cell[], field: string | undefined): number[] {
  const tests: ((name: string) => boolean)[] =
    field === undefined
      ? [namesReply, namesAnyText]
      : [(name) => name === field, (name) => plain(name) === plain(field)];
  const matches = tests.map((test) => cells.flatMap(({ text }, index) => (test(text) ? index : [])));
  return matches.find((columns) => columns.length > 0) ?? [];
}

const MAX_NAMED_COLUMNS = 20;
const MAX_NAME_LENGTH = 40;

function whichColumn(cells: Cell[], field: string | undefined, areSeveral: boolean): WhyEmpty {
  const names = cells
    .filter(isFilled)
    .slice(0, MAX_NAMED_COLUMNS)
    .map(({ text }) => JSON.stringify(text.trim().slice(0, MAX_NAME_LENGTH)))
    .join(', ');
  return (say, option) => {
    const fault = areSeveral
      ? say('several columns could hold the replies.', '有多列都可能是回复。')
      : field === undefined
        ? say('no column is named as replies usually are.', '没有哪一列的名称像是回复。')
        : say(`no column is named "${field}".`, `没有名为 "${field}" 的列。`);
    return fault + say(` Give ${option} one of ${names}.`, `请用 ${option} 指定其中之一：${names}。`);
  };
}

const emptyColumn =
  (name: string): Wording =>
  (say) =>
    say(`no reply could be read in the column "${name}".`, `"${name}" 列中没有可读取的回复。`);

const tooManyCells =
  (row: number): Wording =>
  (say) =>
    say(
      `Row ${row} was skipped: it has more cells than the header. Put quotes around a text that holds the separator.`,
      `已跳过第 ${row} 行：它的单元格比表头多。含有分隔符的文本需要加引号。`,
    );

const unclosedQuote =
  (row: number): Wording =>
  (say) =>
    say(
      `Row ${row} and all after it were skipped: this quote is never closed.`,
      `已跳过第 ${row} 行及之后的所有行：这个引号没有闭合。`,
    );
