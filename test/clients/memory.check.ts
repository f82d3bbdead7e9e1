import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { caller, started } from '../bots/listener';
import { folder } from '../inputs/folder';

const REPORTER = 'process.on(`message`,()=>{gc();process.send(process.memoryUsage().heapUsed)})';
const REQUESTS = [
  (text) => ['/robot/send', { msgtype: 'markdown', markdown: { title: 'T', text } }],
  (text) => ['/bot1:test/sendMessage', { chat_id: 7, text: `${text}<br>`, parse_mode: 'HTML' }],
  (text) => ['/api/chat.postMessage', { channel: 'C1', text }],
  (text, number) => [`PATCH /api/webhooks/1/test/messages/${number}`, { content: text }],
];

test('chatmd listen holds no more after 10,000 requests than after 2,000', async () => {
  const at = folder({});
  const { child, nextLine } = started(['listen', '--port', '0', '--out', at('log.jsonl')], {
    env: { NODE_OPTIONS: `--expose-gc --import=data:text/javascript,${REPORTER}` },
    stdio: ['ignore', 'pipe', 'inherit', 'ipc'],
  });
  const call = caller(await nextLine());
  let number = 0;
  async function heapAfter(count) {
    while (number < count) {
      const batch = Array.from({ length: 25 }).flatMap(() =>
        REQUESTS.map((make) => call(...make(`**Shipped** ${`order ${number}, `.repeat(90)}`, number++))),
      );
      await Promise.all([...batch, ...batch.map(nextLine)]);
    }
    child.send('measure');
    return (await once(child, 'message'))[0];
  }
  const [early, late] = [await heapAfter(2000), await heapAfter(10_000)];
  console.log(`Heap after 2,000 requests: ${early} bytes. After 10,000: ${late}.`);
  // Keeping each text would add 8 MB.
  expect(late - early).toBeLessThan(2e6);
  expect(readFileSync(at('log.jsonl'), 'utf8').split('\n')).toHaveLength(10_001);
}, 600_000);
