import { expect, test } from 'vitest';
import { chunkingPrompt } from '../../server/src/engine';
import { folder } from '../inputs/folder';
import { chatmd } from './run';

test('teaches the markers of the current folder', () => {
  const options = { chunking: { markers: ['<next>'] } };
  expect(chatmd(folder({ '.chatmd.json': options }), ['prompt']).stdout).toBe(`${chunkingPrompt(options)}\n`);
});

test('prints nothing when chunking is off', () => {
  const at = folder({ '.chatmd.json': { chunking: { enabled: false } } });
  expect(chatmd(at, ['prompt'])).toMatchObject({ status: 0, stdout: '' });
});
