import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { closeAll, diagnostics, eventually, GLUED, open, rules, run, TABLE, UNGLUED } from './editor.mjs';
import { withSettings, write } from './editor.mjs';

const hasRules = (uri, expected) => eventually(() => assert.deepEqual(rules(uri), expected));

async function applyFirstFix(uri) {
  const [fix] = await eventually(async () => {
    const actions = await run('vscode.executeCodeActionProvider', uri, diagnostics(uri)[0].range, 'quickfix');
    assert.ok(actions.length > 0);
    return actions;
  });
  assert.ok(await vscode.workspace.applyEdit(fix.edit));
}

describe('findings', () => {
  afterEach(closeAll);

  for (const name of [
    'a.md',
    'a.chat.md',
    'a.prompt.md',
    'SKILL.md',
    'a.mdc',
    'a.md.j2',
    'A.PROMPTY',
    'a.hbs',
    'a.liquid',
    'a.mdx',
  ]) {
    it(`a glued rule in ${name} is found and fixed`, async () => {
      const { document } = await open(name, GLUED);
      await eventually(() => assert.equal(rules(document.uri)[0], 'glued-rule'));
      await applyFirstFix(document.uri);
      assert.equal(document.getText(), UNGLUED);
      await eventually(() => assert.ok(!rules(document.uri).includes('glued-rule')));
    });
  }

  it('other files keep their languages', async () => {
    const languages = [];
    for (const name of ['b.chat.md', 'b.j2', 'b.hbs', 'lang/.chatmd.json']) {
      languages.push((await open(name, '')).document.languageId);
    }
    assert.deepEqual(languages, ['chat-markdown', 'plaintext', 'handlebars', 'jsonc']);
  });

  it('an untitled document is checked as its language says', async () => {
    const document = await vscode.workspace.openTextDocument({
      language: 'markdown',
      content: `${TABLE}\n[msg]\n\nMore\n\n[MSG]\n\nEnd`,
    });
    await vscode.window.showTextDocument(document);
    await hasRules(document.uri, ['marker-typo']);
    await vscode.languages.setTextDocumentLanguage(document, 'chat-markdown');
    await hasRules(document.uri, ['unsupported-syntax', 'marker-typo']);
  });

  it('a fix in a log is escaped', async () => {
    const record = (content) => `${JSON.stringify({ messages: [{ role: 'assistant', content }] })}\n`;
    const { document } = await open('a.jsonl', record(GLUED));
    await eventually(() => assert.equal(rules(document.uri)[0], 'glued-rule'));
    await applyFirstFix(document.uri);
    assert.equal(document.getText(), record(UNGLUED));
  });

  it('a table and YAML are checked in place', async () => {
    for (const [name, text] of [
      ['a.csv', `id,reply\n1,"${GLUED}"\n`],
      ['a.yml', `text: |\n${GLUED.replace(/^(?=.)/gm, '  ')}`],
    ]) {
      const { uri } = (await open(name, text)).document;
      await eventually(() => assert.equal(rules(uri)[0], 'glued-rule'));
    }
  });

  it('fix on save mends a document and leaves a prompt alone', () =>
    withSettings({ 'editor.codeActionsOnSave': { 'source.fixAll.chatMarkdown': 'explicit' } }, async () => {
      const saved = [];
      for (const name of ['save.md', 'save.prompt.md']) {
        const editor = await open(name, '');
        await editor.edit((builder) => builder.insert(new vscode.Position(0, 0), GLUED));
        await hasRules(editor.document.uri, ['glued-rule']);
        await run('workbench.action.files.save');
        saved.push(editor.document.getText());
      }
      assert.deepEqual(saved, [UNGLUED, GLUED]);
    }));

  it('settings and .chatmd.json apply as they change', async () => {
    const { uri } = (await open('live/a.md', GLUED)).document;
    const hasSeverity = (name) =>
      eventually(() => assert.equal(diagnostics(uri)[0].severity, vscode.DiagnosticSeverity[name]));
    await hasSeverity('Warning');
    await withSettings({ 'chatMarkdown.rules': { 'glued-rule': 'error' } }, () => hasSeverity('Error'));
    await hasSeverity('Warning');
    const config = write('live/.chatmd.json', '{ "target": "pigeon", "rules": { "glued-rule": "info" } }');
    await hasSeverity('Information');
    await eventually(() => assert.match(diagnostics(config)[0].message, /"target" takes/));
  });

  it("VS Code's defaults do not hide those of a mode", () =>
    withSettings({ 'chatMarkdown.chunking.mode': 'literal' }, async () => {
      await hasRules((await open('literal.chat.md', 'One[MSG]Two')).document.uri, ['merged-message']);
    }));

  it('.chatmd.json completes from its schema', async () => {
    const { uri } = (await open('schema/.chatmd.json', '{ "target":  }')).document;
    await eventually(async () => {
      const { items } = await run('vscode.executeCompletionItemProvider', uri, new vscode.Position(0, 12));
      assert.ok(items.some(({ label }) => label === '"dingtalk-card"'));
    });
  });

  it('a wrong value in .chatmd.json is told once, and so is broken JSON', async () => {
    const editor = await open(
      'typo/.chatmd.json',
      '{ "targte": "markdown", "rules": { "glued-rul": "off" }, "kind": 1 ',
    );
    const sources = () => vscode.languages.getDiagnostics(editor.document.uri).map(({ source }) => source);
    await eventually(() => assert.deepEqual(sources(), ['jsonc']));
    await editor.edit((builder) => builder.insert(editor.document.positionAt(Infinity), '}'));
    await eventually(() => assert.deepEqual(sources(), ['chatmd', 'chatmd', 'chatmd']));
  });

  it("a rename keeps a checked file's findings, open or not", async () => {
    const [closed, { document }] = [write('moved/a.md', GLUED), await open('moved/b.md', GLUED)];
    await run('chatMarkdown.checkWorkspace');
    await hasRules(closed, ['glued-rule']);
    const edit = new vscode.WorkspaceEdit();
    const at = (name) => vscode.Uri.joinPath(closed, '..', name);
    edit.renameFile(closed, at('c.md'));
    edit.renameFile(document.uri, at('d.md'));
    await vscode.workspace.applyEdit(edit);
    await closeAll();
    for (const name of ['c.md', 'd.md']) await hasRules(at(name), ['glued-rule']);
    for (const name of ['a.md', 'b.md']) await hasRules(at(name), []);
    await run('workbench.action.closePanel');
  });
});
