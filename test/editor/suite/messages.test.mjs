import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { closeAll, eventually, moveTo, open, run, TABLE, withSettings } from './editor.mjs';

const THREE = `# Prices\n\nAs of today.\n\n[MSG]\n\n${TABLE}\n[MSG]\n\nAnything else?\n`;

describe('messages', () => {
  afterEach(closeAll);

  it('are in the outline, fold, and show on hover', async () => {
    const editor = await open('outline.chat.md', THREE);
    const { uri } = editor.document;
    await eventually(async () => {
      const symbols = await run('vscode.executeDocumentSymbolProvider', uri);
      assert.equal(symbols.filter(({ name }) => name.startsWith('Message')).length, 3);
    });
    const folds = await run('vscode.executeFoldingRangeProvider', uri);
    assert.ok(folds.some(({ start, end }) => start === 6 && end === 8));
    const [hover] = await run('vscode.executeHoverProvider', uri, moveTo(editor, '[MSG]'));
    assert.match(hover.contents[0].value, /Message 2 of 3[^]*\*\*Rye\*\*/);
  });

  it('markers complete', async () => {
    const { uri } = (await open('complete.chat.md', '[')).document;
    await eventually(async () => {
      const { items } = await run('vscode.executeCompletionItemProvider', uri, new vscode.Position(0, 1), '[');
      assert.ok(items.some(({ label }) => label === '[MSG]'));
    });
  });

  it('the cursor goes from split to split, and round', async () => {
    const editor = await open('jump.chat.md', THREE);
    const lines = [];
    for (const direction of ['next', 'next', 'next', 'previous']) {
      await run(`chatMarkdown.${direction}Split`);
      lines.push(editor.selection.active.line);
    }
    assert.deepEqual(lines, [4, 10, 4, 10]);
  });

  for (const [index, [text, expected]] of [
    ['One.‸Two.', 'One.\n\n[MSG]\n\nTwo.'],
    ['```\na‸\nb\n```', '```\na\n```\n\n[MSG]\n\n```\nb\n```'],
    [`${TABLE}| Oa‸ts | 9 |\n\nBye`, `${TABLE}| Oats | 9 |\n\n[MSG]\n\nBye`],
    ['One.\r\n‸Two.', 'One.\r\n\r\n[MSG]\r\n\r\nTwo.'],
  ].entries()) {
    it(`a marker is inserted between blank lines at ${JSON.stringify(text)}`, async () => {
      const editor = await open(`insert-${index}.md`, text.replace('‸', ''));
      const cursor = editor.document.positionAt(text.indexOf('‸'));
      editor.selection = new vscode.Selection(cursor, cursor);
      await run('chatMarkdown.insertMarker');
      assert.equal(editor.document.getText(), expected);
    });
  }

  for (const [index, text] of ['One. Two.', 'One.\n\nTwo.', 'One.'].entries()) {
    it(`typing goes on below a marker inserted in ${JSON.stringify(text)}`, async () => {
      const editor = await open(`cursor-${index}.chat.md`, text);
      editor.selection = new vscode.Selection(0, 4, 0, 4);
      await run('chatMarkdown.insertMarker');
      await eventually(() => assert.deepEqual(editor.selection, new vscode.Selection(4, 0, 4, 0)));
    });
  }

  it('the instructions teach the configured marker, in a file of any language', () =>
    withSettings({ 'chatMarkdown.chunking.markers': ['<break>'] }, async () => {
      const { document } = await open('system.txt', '');
      await run('chatMarkdown.insertInstructions');
      assert.match(document.getText(), /^## Message Chunking\n[^]*`<break>`/);
    }));

  it('sanitizing rewrites the document, and one Undo takes it back', async () => {
    const { document } = await open('sanitize.chat.md', THREE);
    await run('chatMarkdown.sanitize');
    assert.match(document.getText(), /\[MSG\][^|]*- \*\*Rye\*\*[^|]*\[MSG\]/);
    await run('undo');
    await eventually(() => assert.equal(document.getText(), THREE));
  });

  it('every contributed command exists', async () => {
    const { packageJSON } = vscode.extensions.getExtension('chat-markdown.chat-markdown');
    const registered = await vscode.commands.getCommands();
    const missing = packageJSON.contributes.commands.filter(({ command }) => !registered.includes(command));
    assert.deepEqual(missing, []);
  });
});
