import { expect, test } from 'vitest';
import { chunkingPrompt } from '../../server/src/engine';
import { folder } from '../inputs/folder';
import { chatmd } from './run';

test('teaches the markers of the current folder', () => {
  const options = { chunking: { markers: ['<next>'] } };
  expect(chatmd(folder({ '.chatmd.json': options }), ['prompt']).stdout).toBe(`${chunkingPrompt(options)}\n`);
});

test.each([
  [['-t', 'discord', '--max-messages', '3'], /at most 3 messages[^]*Discord[^]*2,000 characters[^]*tables/, /headings/],
  [['-t', 'wecom', '--keep', 'table'], /4,096 characters, or 1,365 in Chinese/, /tables/],
  [['-t', 'feishu', '--max-size', '500', '--locale', 'zh-CN'], /飞书[^]*500 个字符[^]*3 个表格/, /不要使用表格/],
])('with %j tells of that chat', (flags, told, untold) => {
  const { stdout } = chatmd(folder(), ['prompt', ...flags]);
  expect(stdout).toMatch(told);
  expect(stdout).not.toMatch(untold);
});

test('prints nothing when chunking is off', () => {
  const at = folder({ '.chatmd.json': { chunking: { enabled: false } } });
  expect(chatmd(at, ['prompt'])).toMatchObject({ status: 0, stdout: '' });
});
