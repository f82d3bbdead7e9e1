import { spawn } from 'node:child_process';
import { once } from 'node:events';
import stringWidth from 'string-width';
import { describe, expect, test } from 'vitest';
import { folder } from '../inputs/folder';
import { assistant, GBK_SENTENCE, GLUED, jsonLines, MENDED } from '../inputs/texts';
import { CHATMD, chatmd, onTerminal, report } from './run';

describe('output', () => {
  test('counts the notes on what delivery handles, unless they are asked for or raised', () => {
    const at = folder({ 'a.chat.md': '#Title\n\n| a |\n|---|\n| b |\n\nText\n\n| a |\n|---|\n| b |\n' });
    const framed = (...flags) => chatmd(at, ['check', ...flags]).stdout.match(/(?<=^a.chat.md:\S+ \w+ )\S+/gm);
    const all = ['heading-space', 'unsupported-syntax', 'unsupported-syntax'];
    expect(framed()).toEqual(['heading-space']);
    expect(chatmd(at, ['check']).stdout).toMatch(/^ +2 unsupported-syntax/m);
    expect(framed('--verbose')).toEqual(all);
    expect(framed('--rule', 'unsupported-syntax=warning')).toEqual(all);
    expect(report(at, [])[0].findings.map(({ rule }) => rule)).toEqual(all);
  });

  test.each([
    ['github', 'file=docs/a.md,'],
    ['sarif', '"uri":"docs/a.md"'],
  ])('as %s names a file from the top of the repository', (format, named) => {
    const at = folder({ '.git/HEAD': '', 'docs/a.md': GLUED });
    expect(chatmd(at, ['check', '--format', format], { cwd: at('docs') }).stdout).toContain(named);
  });

  test('for a code host tells of a file that could not be read', () => {
    const at = folder({ 'a.md': GBK_SENTENCE, 'b.md': MENDED });
    const invocations = (name) => JSON.parse(chatmd(at, ['check', name, '-f', 'sarif']).stdout).runs[0].invocations;
    const locations = [{ physicalLocation: { artifactLocation: { uri: 'a.md' } } }];
    expect(invocations('b.md')).toEqual([{ executionSuccessful: true, toolExecutionNotifications: [] }]);
    expect(invocations('.')).toMatchObject([
      { executionSuccessful: false, toolExecutionNotifications: [{ level: 'error', locations }] },
    ]);
    expect(chatmd(at, ['check', '-f', 'github']).stdout).toMatch(/^::error file=a.md,title=chatmd::.*UTF-8/);
  });

  test('for GitHub cannot start another command', () => {
    const { stdout } = chatmd(folder({ 'a,b::%.md': GLUED }), ['check', '--format', 'github']);
    expect(stdout).toMatch(/^::warning file=a%2Cb%3A%3A%25.md,line=1,endLine=2,title=glued-rule::.+\n$/);
  });

  test.each(['pretty', 'github', 'json'])('as %s lets no name or text pass for a workflow command', (format) => {
    const at = folder({
      '::error::a.md': `##[error] ${GLUED}`,
      '##[error].md': GLUED,
      'b.chat.md.j2': '{{ a }} {% include "x\\n ::error::b" %}',
      'b.sample.json': { a: 1 },
    });
    const { stdout, stderr } = chatmd(at, ['check', '.', 'c\r::error::c', '--format', format]);
    expect(stderr).toMatch(/error::b[^]*error::c|error::c[^]*error::b/);
    expect((stdout + stderr).replace(/^::\w+ file=.*/gm, '')).not.toMatch(/^\s*::|##\[/m);
  });

  test('as SARIF has help for each rule, and no placeholder in a message', () => {
    const at = folder({ 'a.md': GLUED });
    const [run] = JSON.parse(chatmd(at, ['check', 'a.md', 'b{0,1}', '--format', 'sarif']).stdout).runs;
    expect(run.invocations[0].toolExecutionNotifications[0].message.text).toContain('b{{0,1}}');
    for (const { fullDescription, help } of run.tool.driver.rules) {
      expect(fullDescription.text).toMatch(/^.{10,1024}$/);
      expect(help.markdown).not.toMatch(/\]\([\w-]*(?:\.md|#)/);
    }
    expect(run.tool.driver.rules.find(({ id }) => id === 'ambiguous-heading').help.markdown).toContain('\n## ');
  });

  test('as SARIF keeps the 25,000 most severe results', () => {
    const at = folder({ 'a.md': '#Title\n\n'.repeat(25_000), 'b.md': GLUED });
    const flags = ['--format', 'sarif', '--rule', 'heading-space=info'];
    const { stdout, stderr } = chatmd(at, ['check', ...flags], { maxBuffer: Infinity });
    const [{ results }] = JSON.parse(stdout).runs;
    expect([results.length, results.at(-1).ruleId]).toEqual([25_000, 'glued-rule']);
    expect(stderr).toContain('of 25,001 findings');
  });

  test('as SARIF names the rule and the region', () => {
    const { version, runs } = JSON.parse(chatmd(folder({ 'a b.md': GLUED }), ['check', '--format', 'sarif']).stdout);
    const physicalLocation = { artifactLocation: { uri: 'a%20b.md' }, region: { startLine: 1, endLine: 2 } };
    expect(version).toBe('2.1.0');
    expect(runs[0].tool.driver.rules.map(({ id }) => id)).toContain('glued-rule');
    expect(runs[0].results).toMatchObject([
      { ruleId: 'glued-rule', level: 'warning', locations: [{ physicalLocation }] },
    ]);
  });

  test.each(['你好，世界', 'é́ 👩‍👩‍👧\tｱ', '很长'.repeat(200)])('lines up under wide text (%#)', (lead) => {
    const [, source, underline] = chatmd(folder({ 'a.chat.md': `${lead} [msg] 后文\n` }), ['check']).stdout.split('\n');
    expect(stringWidth(source.slice(0, source.indexOf('[msg]')))).toBe(underline.indexOf('^'));
    expect(underline).toMatch(/ \^{5}$/);
    expect(stringWidth(source)).toBeLessThanOrEqual(120);
  });

  test.each(['pretty', 'json', 'github', 'sarif'])('as %s holds no raw control character', (format) => {
    const controls = '\x1b]0;x\x07\x9b\u202e';
    const at = folder({ [`${controls}.md`]: controls + GLUED });
    const { stdout, stderr } = chatmd(at, ['check', '.', `${controls}gone`, '--format', format]);
    expect(stdout).toContain('glued-rule');
    expect(stdout + stderr).not.toMatch(/[^\P{Cc}\n]|\u202e/u);
  });

  test('has colour only on a terminal, and never with NO_COLOR', () => {
    const at = folder({ 'a.md': GLUED });
    expect(onTerminal(at, ['check']).stdout).toContain('\x1b[33mwarning');
    expect(onTerminal(at, ['check'], { NO_COLOR: '1' }).stdout).not.toContain('\x1b');
    expect(chatmd(at, ['check'], { env: { CI: 'true' } }).stdout).not.toContain('\x1b');
  });

  test('ends quietly when the pipe is closed', async () => {
    const at = folder({ 'a.jsonl': jsonLines(assistant(GLUED)).repeat(5000) });
    const child = spawn(process.execPath, [CHATMD, 'check'], { cwd: at() });
    child.stdout.once('data', () => child.stdout.destroy());
    const [[status], errors] = await Promise.all([once(child, 'exit'), child.stderr.toArray()]);
    expect({ status, errors }).toEqual({ status: 1, errors: [] });
  });
});
