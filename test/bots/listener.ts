import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { onTestFinished } from 'vitest';
import { listen } from '../../server/src/listen';

/** A stand-in in this process, until the test ends. */
export async function listener(options = {}) {
  const heard = [];
  const { address, close } = await listen({ port: 0, locale: 'en', onRequest: (each) => heard.push(each), ...options });
  onTestFinished(close);
  const texts = () =>
    heard.flatMap(({ verdict, texts }) => (verdict === 'accepted' ? texts.map(({ text }) => text) : []));
  return { address, heard, texts, call: caller(address) };
}

/** Makes a request such as "PUT /path", with a body that is JSON unless it is a string or a form. */
export const caller = (address) => async (line, body, headers?) => {
  const [path, method = 'POST'] = line.split(' ').reverse();
  const isJson = body?.constructor === Object;
  const response = await fetch(address + path, {
    method,
    body: isJson ? JSON.stringify(body) : body,
    headers: headers ?? (isJson ? { 'content-type': 'application/json' } : {}),
  });
  const text = await response.text();
  return { status: response.status, answer: text.startsWith('{') ? JSON.parse(text) : text };
};

/** The built command, with a way to read its next line. */
export function started(args, options = {}) {
  const child = spawn(process.execPath, [resolve('dist/chatmd.js'), ...args], options);
  const closed = once(child, 'close');
  onTestFinished(() => void child.kill());
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  return { child, closed, nextLine: async () => (await lines.next()).value };
}
