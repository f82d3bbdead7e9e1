import { Readable } from 'node:stream';
import { expect, test } from 'vitest';
import { decode, decodeStream, encodingNamed } from '../../server/src/inputs/encoding';
import { GBK_SENTENCE, utf16 } from './texts';

const TEXT = '你好 😀\r\nbye';
const FORMS = {
  'UTF-8': (text) => Buffer.from(text),
  'UTF-8 with a mark': (text) => Buffer.from(`\uFEFF${text}`),
  'UTF-16LE': utf16,
  'UTF-16BE': (text) => utf16(text).swap16(),
};

async function streamed(bytes, size, encoding?) {
  const chunks = [bytes.subarray(0, 4)];
  for (let start = 4; start < bytes.length; start += size) chunks.push(bytes.subarray(start, start + size));
  return (await Readable.from(decodeStream(Readable.from(chunks), encoding)).toArray()).join('');
}

test.each(Object.entries(FORMS))('%s is read, and written back alike', async (_, write) => {
  const { text, encode } = decode(write(TEXT));
  expect(text).toBe(TEXT);
  expect(encode(`${TEXT}!`)).toEqual(write(`${TEXT}!`));
  for (const size of [1, 2, 3, 5]) expect(await streamed(write(TEXT), size)).toBe(TEXT);
});

test.each([
  ['gbk', GBK_SENTENCE],
  ['big5', Buffer.from('a7daadccaabaaaf9a9b1a662a445c249b67daaf9a143', 'hex')],
  ['shift_jis', Buffer.from('82b182f182c982bf82cd8142', 'hex')],
  ['windows-1252', Buffer.from('Un café, déjà vu', 'latin1')],
  ['utf-16le', Buffer.from('Plain words\n', 'utf16le')],
  ['utf-16be', Buffer.from('Plain words\n', 'utf16le').swap16()],
])('%s is refused by name, and read when asked for', (encoding, bytes) => {
  expect(() => decode(bytes)).toThrow(`--encoding ${encoding}.`);
  const { text, encode } = decode(bytes, encoding);
  expect(encode(text)).toEqual(bytes);
});

test('GBK is written back with what a fix added', () => {
  const { text, encode } = decode(GBK_SENTENCE, 'gbk');
  expect(text).toBe('我们的门店在九点开门。');
  expect(encode(`${text}\n\n---`)).toEqual(Buffer.concat([GBK_SENTENCE, Buffer.from('\n\n---')]));
  expect(() => encode('龙')).toThrow('cannot be written back');
});

test('a mark wins over the named encoding', () => {
  expect(decode(utf16(TEXT), 'gbk').text).toBe(TEXT);
});

test('a program is not taken for UTF-16', () => {
  expect(() => decode(Buffer.from('7f454c4602010100000000000000000003003e00ff000000', 'hex'))).toThrow(
    'the name of its encoding',
  );
});

test('UTF-32 is not taken for UTF-16', () => {
  expect(() => decode(Buffer.from('fffe000061000000', 'hex'))).toThrow('UTF-32');
});

test('a stream refuses another encoding, but gets past a character that was cut off', async () => {
  const gbk = Buffer.concat([Buffer.from('{"a":"'), GBK_SENTENCE]);
  await expect(streamed(gbk, 99)).rejects.toThrow('--encoding gbk');
  expect(await streamed(gbk, 3, 'gbk')).toBe('{"a":"我们的门店在九点开门。');
  expect(await streamed(Buffer.from('61626364e4bd0a65', 'hex'), 99)).toBe('abcd\0\ne');
});

test('encodings go by their usual names', () => {
  expect(['GB2312', 'cp936', 'utf16le', 'klingon'].map(encodingNamed)).toEqual(['gbk', 'gbk', 'utf-16le', undefined]);
});
