// Real programs against the stand-in. They need `prometheus-alertmanager` and `python3`, which .ci/run installs.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { symlinkSync } from 'node:fs';
import { delimiter } from 'node:path';
import { createInterface } from 'node:readline';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { caller, listener } from '../bots/listener';
import { CHATMD } from '../cli/run';
import { folder } from '../inputs/folder';

test('the Python example', async () => {
  const { address, texts } = await listener();
  const at = folder({});
  symlinkSync(CHATMD, at('chatmd'));
  const env = { ...process.env, PATH: at() + delimiter + process.env.PATH, CHATMD_WEBHOOK: `${address}/robot/send` };
  const running = promisify(execFile)('python3', ['examples/bot.py'], { env });
  const paragraphs = Array.from({ length: 600 }, (_, index) => `第${index}段：包裹已经发出，"预计"周五送达。`);
  running.child.stdin.end(paragraphs.join('\n\n'));
  await running;
  expect(texts().length).toBeGreaterThan(1);
  expect(texts().flatMap((text) => text.split('\n\n'))).toEqual(paragraphs);
});

test('Alertmanager takes each answer for what it means', async () => {
  const { address, heard } = await listener();
  const summary = '{{ .CommonLabels.alertname }}';
  const telegram = { api_url: address, bot_token: '1:test', chat_id: 7, parse_mode: 'HTML' };
  const receiver = {
    name: 'all',
    slack_configs: [{ api_url: `${address}/services/T/B/test`, text: `*${summary}*` }],
    discord_configs: [{ webhook_url: `${address}/api/webhooks/1/test`, message: `**${summary}**` }],
    wechat_configs: [
      { api_url: `${address}/cgi-bin/`, api_secret: 's', corp_id: 'c', agent_id: '1', message: summary },
    ],
    telegram_configs: [`<b>${summary}</b>`, `${summary}<br>`].map((message) => ({ ...telegram, message })),
  };
  const at = folder({
    'config.yml': JSON.stringify({ route: { receiver: 'all', group_wait: '0s' }, receivers: [receiver] }),
  });
  const program = spawn('prometheus-alertmanager', [
    `--config.file=${at('config.yml')}`,
    `--storage.path=${at('data')}`,
    '--web.listen-address=127.0.0.1:0',
    '--cluster.listen-address=',
    '--log.level=debug',
  ]);
  onTestFinished(() => void program.kill('SIGKILL'));
  await once(program, 'spawn');

  const verdicts = [];
  for await (const line of createInterface({ input: program.stderr })) {
    const [, own] = /"Listening on" address=(\S+)/.exec(line) ?? [];
    const alerts = JSON.stringify([{ labels: { alertname: 'DiskFull' } }]);
    if (own) await caller(`http://${own}`)('/api/v2/alerts', alerts, { 'content-type': 'application/json' });
    if (/Notify (?:success|attempt failed)/.test(line)) verdicts.push(line);
    if (verdicts.length === 5) break;
  }
  expect(verdicts.filter((line) => !line.includes('Notify success'))).toEqual([
    expect.stringContaining('Unsupported start tag'),
  ]);
  const shown = heard.flatMap(({ verdict, target, texts }) =>
    texts.flatMap(({ text }) => (/^\W*(?:b>)?DiskFull/.test(text) ? `${target} ${verdict} ${text}` : [])),
  );
  expect([...new Set(shown)].sort()).toEqual([
    'discord accepted **DiskFull**',
    'slack accepted *DiskFull*',
    'telegram accepted <b>DiskFull</b>',
    'telegram refused DiskFull<br>',
    'wecom accepted DiskFull',
  ]);
});
