import fc from 'fast-check';
import picomatch from 'picomatch';
import { expect, test } from 'vitest';
import { globMatcher, splitGlob } from '../../server/src/inputs/glob';

const PARTS = ['a', 'B', '.md', '*', '?', '[ab]', '[^a]', '[a-c]', '{a,b*}', '@(a|b)', '+(a|b)', '\\+'];
const joined = (part, separator, maxLength) =>
  fc.array(part, { minLength: 1, maxLength }).map((parts) => parts.join(separator));
const name = joined(fc.constantFrom(...PARTS), '', 3).filter((glob) => !glob.includes('**'));
const globs = joined(fc.oneof(name, name, fc.constant('**')), '/', 3);
const paths = joined(joined(fc.constantFrom('a', 'b', 'A', 'c', '.md', '+'), '', 3), '/', 3);

test('matches as picomatch does', () => {
  let matched = 0;
  const agrees = (glob, some) => {
    const ours = some.filter(globMatcher([glob]));
    const theirs = picomatch(glob, { dot: true, nocase: true, fastpaths: false });
    matched += ours.length;
    expect(ours).toEqual(some.filter((path) => theirs(path)));
  };
  // picomatch departs from the shell on "a*/**", and takes "?" after a bracket for a quantifier.
  const comparable = globs.filter((glob) => !/\*\/\*\*$|\)\?/.test(glob));
  fc.assert(fc.property(comparable, fc.array(paths, { minLength: 20, maxLength: 20 }), agrees), {
    seed: 1,
    numRuns: 300,
  });
  expect(matched).toBeGreaterThan(300);
});

test.each([
  ['**/!(readme).md', 'docs/a.md', 'docs/README.md'],
  ['a?(.chat).md', 'a.md', 'a.x.md'],
  ['[[:digit:]].md', '1.md', 'a.md'],
  ['[!a].md', 'b.md', 'a.md'],
  ['v{1..3}/*', 'v2/a', 'v4/a'],
  ['{a,b/{c,d}}/*', 'b/d/a', 'b/a'],
  ['app/[id]/*.md', 'app/[id]/a.md', 'app/id/a.md'],
  ['a (1).md', 'a (1).md', 'a (2).md'],
  ['a{b}(.md', 'a{b}(.md', 'ab.md'],
  ['回复/*.md', '回复/一.md', '回答/一.md'],
  ['**/*.md', 'a.md', '../a.md'],
  ['../*.md', '../a.md', 'a.md'],
])('%s takes %s, but not %s', (glob, ...both) => {
  expect(both.map(globMatcher([glob]))).toEqual([true, false]);
});

test.each(['*a', '*?', '*[a]', '{a,a}*', '+(a|aa)', '*(*(a))', '**/'])('many of %s come to an end', (part) => {
  expect(globMatcher([`${part.repeat(25)}b`])(`${'a/'.repeat(30 * part.includes('/'))}${'a'.repeat(60)}`)).toBe(false);
});

test.each([
  ['docs/en/**/*.md', 'docs/en/', '**/*.md'],
  ['/{a/b,c}/d', '/', '{a/b,c}/d'],
  ['docs/a.md', 'docs/a.md', ''],
])('%s starts in %s', (pattern, base, glob) => expect(splitGlob(pattern)).toEqual({ base, glob }));
