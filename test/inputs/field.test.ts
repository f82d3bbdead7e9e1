import { Readable } from 'node:stream';
import { expect, test } from 'vitest';
import { Configuration } from '../../server/src/inputs/config/configuration';
import { Log } from '../../server/src/inputs/logs/log';
import { streamLog } from '../../server/src/inputs/logs/stream';
import { columnsOf } from '../../server/src/inputs/logs/table';
import { folder } from './folder';
import { assistant, jsonLines } from './texts';

const textsIn = (records) => records.flatMap(({ entries }) => entries.flatMap(({ text }) => text ?? []));

/** As the editor and the command both read a file, in a folder whose configuration sets `field`. */
async function repliesIn(name, text, flags = {}) {
  const path = folder({ '.chatmd.json': { field: 'said' } })(name);
  const { settings } = new Configuration({ trusted: true }).resolve({ path, flags });
  const streamed = await Readable.from(streamLog(Readable.from(text.split(/(?<=\n)/)), settings)).toArray();
  expect(textsIn(new Log(settings).update(text).records())).toEqual(textsIn(streamed));
  return textsIn(streamed);
}

test.each([
  ['a.jsonl', jsonLines(assistant('Yes.'))],
  ['a.csv', 'question,answer\nNo?,Yes.\n'],
  ['a.yml', '- role: assistant\n  content: Yes.\n'],
])('a configured field that %s lacks is ignored, unlike one given for it', async (name, text) => {
  expect(await repliesIn(name, text)).toEqual(['Yes.']);
  expect(await repliesIn(name, text, { field: 'said' })).toEqual([]);
});

test('a log that has the field is read nowhere else', async () => {
  expect(await repliesIn('a.jsonl', jsonLines(assistant('No.'), { said: 'Yes.' }, assistant('No.')))).toEqual(['Yes.']);
  expect(await repliesIn('a.csv', 'said,answer\n,No.\n')).toEqual([]);
});

test.each([
  ['id;Old ; New\n1;a;b', undefined, { names: ['id', 'Old', 'New'] }],
  ['id,Old,New\n1,a,b', 'new', { names: ['id', 'Old', 'New'], chosen: 'New' }],
  ['Results\nid,answer\n1,a', 'said', { names: ['id', 'answer'], chosen: 'answer' }],
  ['reply,answer\na,b', undefined, { names: ['reply', 'answer'] }],
])('lists the columns of %j', (text, field, columns) => expect(columnsOf(text, field)).toEqual(columns));
