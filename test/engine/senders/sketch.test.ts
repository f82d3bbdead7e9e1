import { expect, it } from 'vitest';
import { Analysis, resolveSettings } from '../../../server/src/engine/service';

const BRANCHES = `{% if a %}a${'{% elif b %}b'.repeat(30)}{% endif %}\n`;

it.each([
  [4000, 24],
  [20_000, 4],
  [60_000, 1],
  [200_000, 1],
])('reads a template with %i characters on every path along %i paths', (length, paths) => {
  const analysis = new Analysis(resolveSettings({ sender: 'direct' })).update(BRANCHES + 'a'.repeat(length));
  expect(analysis.post.sketches()).toHaveLength(paths);
});
