// The texts in a YAML file: the replies of a log, in the shapes that JSON has, or else its strings of prose.
import { isCollection, isMap, isNode, isSeq, type Document, type Node, type YAMLError } from 'yaml';
import { isRecord, shifted, type Range, type Wording } from '../../engine/service';
import type { JsonPath } from '../json/outline';
import { documentsOf, isString, valueOf } from '../yaml/parse';
import { Conversation, type LogEntry, type LogRecord, type Reply, type WholeLog } from './conversation';
import { contentsOfValue } from './record-contents';
import { recordCutter, type RawRecord } from './records';
import { isBareText, turnsOf } from './shapes';
import { emptyFile, noTextAtField, type WhyEmpty } from './why-empty';
import { stringsIn, type YamlString } from './yaml-strings';

type Cutter = ReturnType<typeof recordCutter>;

/** A record is an item of a log or a string of prose. Given `field`, the replies are at that path. */
export function readYaml(text: string, field?: string): WholeLog {
  if (text.trim() === '') return { records: [], whyEmpty: emptyFile };
  const documents = documentsOf(text);
  const cut = recordCutter(text);
  const [error] = documents.flatMap(({ errors }) => errors);
  const strings = field === undefined ? documents.flatMap(stringsIn) : [];
  const isConfiguration = strings.some(({ sending }) => sending);
  const records = (isConfiguration ? undefined : loggedIn(documents, cut, field)) ?? stringRecords(strings, cut);
  if (!error) return { records, whyEmpty: field === undefined ? noStrings : noTextAtField(field) };

  const at: Range = { start: Math.min(error.pos[0], text.length - 1), end: Math.min(error.pos[0] + 1, text.length) };
  const record = cut(records.filter(({ start }) => start <= at.start).length + 1, at);
  const wording = notYaml(error, record.line);
  const fault = { ...shifted(at, -record.start), wording };
  const broken: LogRecord = { ...record, fault, entries: [{ type: 'broken' }] };
  // What the parser makes of the rest is a guess.
  const sound = records.flatMap((each) => partBefore(record.start, each));
  return { records: sound.length > 0 ? [...sound, broken] : [], whyEmpty: wording };
}

function partBefore(offset: number, record: LogRecord): LogRecord[] {
  const endOf = (entry: LogEntry) =>
    'place' in entry && entry.place.type !== 'json' ? record.start + entry.place.end : record.end;
  const entries = record.entries.filter((entry) => endOf(entry) <= offset);
  return entries.length > 0 ? [{ ...record, entries }] : [];
}

function stringRecords(strings: ReturnType<typeof stringsIn>, cut: Cutter): LogRecord[] {
  return strings.map(({ scalar, ...about }, index) => {
    const record = cut(index + 1, rangeOf(scalar));
    const place = placeOf(scalar, record);
    const entry: YamlString = { type: 'reply', text: scalar.value, place, label: pathLabel(about.keys), ...about };
    return { ...record, entries: [entry] };
  });
}

/** Each item of a list at the top is a record, as is any other document. Nothing if none has a reply. */
function loggedIn(documents: Document[], cut: Cutter, field: string | undefined): LogRecord[] | undefined {
  const items = documents.flatMap((document) => itemsOf(document, field)).filter(({ value }) => !isBareText(value));
  const conversation = new Conversation();
  const records = items
    .flatMap(({ node, value }, index) =>
      conversation.read(cut(index + 1, rangeOf(node)), contentsOfValue(value, field)),
    )
    .concat(conversation.end())
    .map((record) => {
      const node = items[record.number - 1]?.node;
      return { ...record, entries: record.entries.flatMap((entry) => inScalars(entry, node, record)) };
    })
    .filter(({ entries }) => entries.length > 0);
  return records.some(({ entries }) => entries.some(({ type }) => type === 'reply')) ? records : undefined;
}

function itemsOf(document: Document, field: string | undefined): { node: Node; value: unknown }[] {
  const whole = valueOf(document);
  const key = field === undefined ? keyOfRecords(document, whole) : undefined;
  const [list, items] =
    key !== undefined && isRecord(whole) ? [document.get(key), whole[key]] : [document.contents, whole];
  const [nodes, values]: [unknown[], unknown[]] =
    isSeq(list) && Array.isArray(items) ? [list.items, items] : [[list], [items]];
  return nodes.flatMap((node, index) => (isCollection(node) ? { node, value: values[index] } : []));
}

/** Of a document's one list, such as `cases`. With prose beside it, the list is rather a prompt's examples. */
function keyOfRecords(document: Document, whole: unknown): string | undefined {
  if (!isMap(document.contents) || !isRecord(whole) || turnsOf(whole).length > 0) return undefined;
  const [key, ...rivals] = Object.keys(whole).filter((name) => Array.isArray(whole[name]) && !isBareText(whole[name]));
  return rivals.length === 0 && stringsIn(document).every(({ keys, isProse }) => !isProse || keys[0] === key)
    ? key
    : undefined;
}

/** A reply at its path in `item`, as a reply for each string there. An alias is checked only where it is written. */
function inScalars(entry: LogEntry, item: Node | undefined, record: RawRecord): LogEntry[] {
  if (!('place' in entry) || entry.place.type !== 'json') return [entry];
  if (entry.place.inner || !isCollection(item)) return [];
  return entry.place.parts.flatMap(({ path }): LogEntry[] => {
    const node = item.getIn(path, true);
    const about = { question: entry.question, label: entry.label ?? pathLabel(path), isLogged: true };
    if (entry.text === '')
      return [{ type: 'empty', text: '', place: placeOf(isNode(node) ? node : item, record), ...about }];
    return isString(node) ? [{ type: 'reply', text: node.value, place: placeOf(node, record), ...about }] : [];
  });
}

const rangeOf = ({ range }: Node): Range => ({ start: range?.[0] ?? 0, end: range?.[1] ?? 0 });

const placeOf = (node: Node, record: RawRecord): Reply['place'] => ({
  type: 'scalar',
  ...shifted(rangeOf(node), -record.start),
});

const MAX_LABEL_KEYS = 5;

function pathLabel(keys: JsonPath): string | undefined {
  const steps = keys.slice(-MAX_LABEL_KEYS).map((key) => (typeof key === 'number' ? `[${key}]` : `.${key}`));
  return steps.join('').replace(/^\./, '').replace(/\s+/g, ' ') || undefined;
}

const noStrings: WhyEmpty = (say, option) =>
  say(
    `no string is a template or has several lines of prose. To check another string, give its path with ${option}.`,
    `没有模板，也没有包含正文的多行字符串。如需检查其他字符串，请用 ${option} 指明其路径。`,
  );

const notYaml =
  ({ message }: YAMLError, line: number): Wording =>
  (say) =>
    say(
      `Nothing was read from line ${line} on: it is not valid YAML (${message}).`,
      `第 ${line} 行及之后的内容未被读取：它不是有效的 YAML（${message}）。`,
    );
