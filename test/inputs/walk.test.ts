import { symlinkSync } from 'node:fs';
import { relative } from 'node:path';
import { expect, test } from 'vitest';
import { walk } from '../../server/src/inputs/walk';
import { folder } from './folder';

const FILES = {
  '.git/HEAD.md': '',
  '.gitignore': '\uFEFFbuild/\r\n*.draft.md\r\n',
  '.github/a.md': '',
  'a.md': '',
  'a.draft.md': '',
  'build/a.md': '',
  'docs/.gitignore': '!keep.draft.md\n/local.md\n',
  'docs/b.draft.md': '',
  'docs/keep.draft.md': '',
  'docs/local.md': '',
  'docs/deep/local.md': '',
  'node_modules/a/a.md': '',
};

const list = (at, root = '') =>
  [...walk(at(root), { wants: (path) => path.endsWith('.md'), onError: expect.unreachable })].map((path) =>
    relative(at(), path),
  );

test('honours each .gitignore, also from above the folder', () => {
  const at = folder(FILES);
  expect(list(at)).toEqual(['.github/a.md', 'a.md', 'docs/deep/local.md', 'docs/keep.draft.md']);
  expect(list(at, 'docs')).toEqual(['docs/deep/local.md', 'docs/keep.draft.md']);
});

test('reads an ignored folder that is asked for', () => {
  expect(list(folder(FILES), 'build')).toEqual(['build/a.md']);
});

test('follows a link to a file, but not to a folder or to nothing', () => {
  const at = folder({ 'a.md': '' });
  symlinkSync(at('a.md'), at('b.md'));
  symlinkSync(at(), at('loop.md'));
  symlinkSync(at('gone'), at('c.md'));
  expect(list(at)).toEqual(['a.md', 'b.md']);
});
