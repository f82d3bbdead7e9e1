// Runs a real Alertmanager on loopback, with clustering off and every receiver's address set to a mock.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

const ANSWER = { ok: true, result: { message_id: 1, chat: { id: 1 } }, access_token: 'token', code: 0 };

async function listening(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return server.address().port;
}

/** Keeps each body under the first part of its path. `received(count)` waits for that many. */
export async function startMock() {
  const bodies = new Map();
  const server = createServer(async (request, response) => {
    if (request.method === 'POST') bodies.set(request.url.split('/')[1], await json(request));
    response.setHeader('content-type', 'application/json').end(JSON.stringify(ANSWER));
    server.emit('answered');
  });
  const url = `http://127.0.0.1:${await listening(server)}`;
  async function received(count) {
    while (bodies.size < count) await once(server, 'answered');
    return bodies;
  }
  return { url, received, stop: () => server.close().closeAllConnections() };
}

/** `at` gives the paths in a folder that holds alertmanager.yml. `failure` rejects if it ends or cannot notify. */
export async function startAlertmanager(at) {
  const probe = createServer();
  const address = `127.0.0.1:${await listening(probe)}`;
  await once(probe.close(), 'close');
  const flags = [
    `--config.file=${at('alertmanager.yml')}`,
    `--storage.path=${at('data')}`,
    `--web.listen-address=${address}`,
    '--web.external-url=http://alertmanager.example.com',
    '--cluster.listen-address=',
  ];
  const child = spawn('prometheus-alertmanager', flags, { env: { PATH: process.env.PATH } });
  let log = '';
  const logged = (pattern) =>
    new Promise((resolve) => child.stderr.on('data', () => pattern.test(log) && resolve(log)));
  child.stderr.on('data', (chunk) => (log += chunk));
  const failure = Promise.race([once(child, 'exit'), logged(/level=error/)]).then(() => Promise.reject(new Error(log)));
  await Promise.race([logged(/Listening on/), failure]);
  return {
    failure,
    stop: () => child.kill(),
    fire: (alerts) =>
      fetch(`http://${address}/api/v2/alerts`, {
        method: 'POST',
        headers: { 'content-type': 'application/json' },
        body: JSON.stringify(alerts),
      }),
  };
}
