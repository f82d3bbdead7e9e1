import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

const forbid = (...patterns) => ({ 'no-restricted-imports': ['error', { patterns }] });

const platform = { regex: '^(node:|vscode)', message: 'The engine does no I/O and knows no editor.' };
const outerLayers = {
  regex: '/(inputs|lsp|cli|listen|send)/|/protocol$',
  message: 'The engine knows none of its callers.',
};
const pastTheDoor = { regex: '/engine(?!/service$)(/|$)', message: 'The one door into the engine is engine/service.' };
const parser = { regex: '^(unified|remark-|micromark)', message: 'Only engine/markdown parses.' };

/** The engine's folders, each with the others that it may import. All may use `text/` and `options/settings`. */
const LAYERS = {
  text: [],
  targets: [],
  markdown: [],
  templates: [],
  intent: ['markdown', 'targets'],
  clean: ['markdown', 'intent', 'targets'],
  message: ['markdown', 'intent'],
  lower: ['markdown', 'message', 'targets'],
  print: ['markdown', 'intent', 'message', 'targets'],
  cut: ['markdown', 'message', 'print', 'targets'],
  deliver: ['markdown', 'intent', 'clean', 'message', 'lower', 'cut', 'print', 'targets'],
  stream: ['markdown', 'intent', 'clean', 'cut', 'deliver', 'targets'],
  receive: ['markdown', 'message', 'targets'],
  senders: ['markdown', 'templates', 'cut', 'deliver', 'receive', 'targets'],
  rules: ['markdown', 'intent', 'clean', 'deliver', 'receive', 'senders', 'targets'],
  preview: ['markdown', 'message', 'cut', 'deliver', 'receive', 'senders', 'targets'],
};

const layerRules = Object.entries(LAYERS).map(([layer, allowed]) => {
  const others = Object.keys(LAYERS).filter((other) => ![layer, 'text', ...allowed].includes(other));
  const against = {
    regex: `^(\\.\\./)+((${others.join('|')})/|(${others.join('|')}|analysis|service|options(/(?!settings$).*)?)$)`,
    message: `The engine flows one way, and ${layer}/ comes before that.`,
  };
  const intoTarget = { regex: '/targets/(?!target$)', message: 'Only targets/ knows a platform.' };
  return {
    files: [`server/src/engine/${layer}/**`],
    rules: forbid(platform, outerLayers, against, intoTarget, ...(layer === 'markdown' ? [] : [parser])),
  };
});

export default defineConfig(
  globalIgnores(['dist', '.vscode-test', '.cache']),
  js.configs.recommended,
  { languageOptions: { globals: globals.node } },
  {
    files: ['{client,server}/**/*.ts'],
    extends: [typescript.configs.strictTypeChecked, typescript.configs.stylisticTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
    },
  },
  { files: ['test/**/*.ts'], extends: [typescript.configs.recommended] },
  { files: ['test/editor/**'], languageOptions: { globals: { ...globals.mocha, ...globals.browser } } },

  // The invariants of docs/architecture.md.
  { files: ['server/src/engine/**'], rules: forbid(platform, outerLayers, parser) },
  layerRules,
  {
    files: ['server/src/{inputs,cli,listen}/**'],
    rules: forbid({ regex: '^vscode', message: 'Only lsp/ speaks LSP.' }, parser, pastTheDoor),
  },
  {
    files: ['server/src/send/**'],
    rules: forbid({
      regex: '/(inputs|lsp|cli|listen)/|/engine/(?!errors$|targets$|types$|text/)',
      message: 'send/ is published, so it stands on the library and on plain data.',
    }),
  },
  { files: ['server/src/lsp/**'], rules: forbid(parser, pastTheDoor) },
  {
    files: ['client/**'],
    rules: forbid({ regex: 'server/src/(?!protocol$)', message: 'The client takes only protocol.ts from the server.' }),
  },
);
