import { showStatus } from './terminal';

const INTERVAL_MS = 250;

const megabytes = (bytes: number) => Math.round(bytes / 2 ** 20);

/** Passes `chunks` on, and shows on a terminal how far a long read has come. `size` is 0 where it is not known. */
export async function* withProgress(chunks: AsyncIterable<Buffer>, size: number): AsyncGenerator<Buffer> {
  let read = 0;
  let shown = performance.now();
  try {
    for await (const chunk of chunks) {
      read += chunk.length;
      if (performance.now() - shown > INTERVAL_MS) {
        shown = performance.now();
        const share = size > 0 ? ` of ${megabytes(size)} MB (${Math.floor((100 * read) / size)}%)` : ' MB';
        showStatus(`Read ${megabytes(read)}${share}`);
      }
      yield chunk;
    }
  } finally {
    showStatus('');
  }
}
