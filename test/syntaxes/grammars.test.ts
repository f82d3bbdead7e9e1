import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import oniguruma from 'vscode-oniguruma';
import textmate from 'vscode-textmate';
import { describe, expect, it } from 'vitest';
import { DEFAULT_MARKERS } from '../../server/src/engine/options/definition';

// VS Code's own grammar is not on npm. This one gives the same scope names, and competes for the same text;
// test/editor/ui/preview-colours.mjs checks the colours over the real one.
const markdown = {
  scopeName: 'text.html.markdown',
  patterns: [
    { begin: '\\A---$', end: '^---$', contentName: 'meta.embedded.block.frontmatter' },
    { begin: '^```', end: '^```', name: 'markup.fenced_code.block.markdown' },
    { begin: '^ {4}', while: '^ {4}', name: 'markup.raw.block.markdown' },
    { begin: '<!--', end: '-->', name: 'comment.block.html' },
    { begin: '^(?=\\S)', end: '$', name: 'meta.paragraph.markdown', patterns: [{ include: '#inline' }] },
  ],
  repository: {
    inline: {
      patterns: [
        { match: '`[^`]+`', name: 'markup.inline.raw.string.markdown' },
        { match: '\\*\\*[^*]+\\*\\*', name: 'markup.bold.markdown' },
        { match: '\\[[^\\]]+\\]', name: 'meta.link.reference.markdown' },
        { match: '<\\w+>', name: 'meta.tag.html' },
      ],
    },
  },
};

const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));
const contributed = readJson('package.json').contributes.grammars;
const grammars = [markdown, ...contributed.map(({ path }) => readJson(path))];

await oniguruma.loadWASM(readFileSync(createRequire(import.meta.url).resolve('vscode-oniguruma/release/onig.wasm')));
const registry = new textmate.Registry({
  onigLib: Promise.resolve(oniguruma),
  loadGrammar: async (scope) => grammars.find(({ scopeName }) => scopeName === scope),
  getInjections: (scope) =>
    contributed
      .filter(({ injectTo }) => injectTo?.some((host) => `${scope}.`.startsWith(`${host}.`)))
      .map(({ scopeName }) => scopeName),
});

describe.each(['text.html.markdown', 'text.html.markdown.chat'])('%s', async (scopeName) => {
  const grammar = await registry.loadGrammar(scopeName);

  function textIn(scope, text) {
    let state = textmate.INITIAL;
    return text.split('\n').flatMap((line) => {
      const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
      state = ruleStack;
      return tokens
        .filter(({ scopes }) => scopes.includes(scope))
        .map(({ startIndex, endIndex }) => line.slice(startIndex, endIndex));
    });
  }
  const markersIn = (text) => textIn('keyword.control.marker.chat-markdown', text);

  it.each(DEFAULT_MARKERS)('colours %s alone on a line and within one', (marker) => {
    expect(markersIn(`One\n${marker}\n二${marker}三 ${marker}`)).toEqual([marker, marker, marker]);
  });

  it.each([
    ['a fence', '```\n[MSG]\na <nl>\n```'],
    ['indented code', '    [MSG]'],
    ['a code span', 'Write `[MSG]` there'],
    ['front matter', '---\nmarker: <nl>\n---'],
    ['a comment', '<!-- [MSG] -->'],
    ['a near miss', '[msg] [MS <nl/>'],
  ])('colours nothing in %s', (_, text) => {
    expect(markersIn(text)).toEqual([]);
  });

  it('colours markers again after a fence', () => {
    expect(markersIn('```\n[MSG]\n```\n<nl>')).toEqual(['<nl>']);
  });

  it("keeps Markdown's colours beside a marker", () => {
    expect(textIn('markup.bold.markdown', '**a** [MSG]\n[MSG] **b**')).toEqual(['**a**', '**b**']);
  });
});
