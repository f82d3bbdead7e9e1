import { Readable } from 'node:stream';
import { afterEach, expect, test, vi } from 'vitest';
import { withProgress } from '../../server/src/cli/progress';

afterEach(() => {
  vi.unstubAllGlobals();
  vi.restoreAllMocks();
});

/** What standard error gets while two megabytes are read, a second apart. */
async function shown(isTTY) {
  const written = [];
  let now = 0;
  vi.spyOn(performance, 'now').mockImplementation(() => (now += 1000));
  vi.stubGlobal(
    'process',
    Object.create(process, { stderr: { value: { isTTY, write: (text) => written.push(text) } } }),
  );
  const chunks = [Buffer.alloc(2 ** 20), Buffer.alloc(2 ** 20)];
  expect(await Readable.from(withProgress(Readable.from(chunks), 2 ** 21)).toArray()).toHaveLength(2);
  return written;
}

test('a terminal sees one line, which is wiped at the end', async () => {
  expect(await shown(true)).toEqual(['\r\x1b[KRead 1 of 2 MB (50%)', '\r\x1b[KRead 2 of 2 MB (100%)', '\r\x1b[K']);
});

test('a pipe sees nothing', async () => {
  expect(await shown(undefined)).toEqual([]);
});
