import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { eventually, useWorkbench } from '../support/workbench.mjs';

const GLUED = 'The deployment finished without errors and all services are healthy.\n---\nNext steps\n';
const record = (number) =>
  JSON.stringify({ role: 'assistant', content: `**Reply ${number}**\n\n| a |\n| - |\n| ${number} |` });

describe('what is on screen', () => {
  const workbench = useWorkbench({
    files: {
      'a.chat.md': '# Prices\n\nAs of today.\n\n## East\n\nUp.\n\n[MSG]\n\nAnything else?\n',
      'docs/fixed.md': GLUED,
      'docs/deleted.md': GLUED,
      'docs/kept.md': GLUED,
      'docs/.chatmd.json': '{ "rules": { "glued-rul": "off" } }',
    },
    open: 'a.chat.md',
    viewport: { width: 1280, height: 800 },
  });

  const shows = (selector, pattern) =>
    eventually(async () =>
      assert.match((await workbench.page.locator(selector).allTextContents()).join('\n'), pattern),
    );
  const outline = (pattern) => shows('.outline-tree .monaco-list-row', pattern);
  const listsFiles = (...names) =>
    eventually(async () => {
      const listed = await workbench.page.locator('.markers-panel .monaco-list-row .label-name').allTextContents();
      assert.deepEqual(listed.toSorted(), names);
    });

  it('follows the target and the configuration in the Outline and the labels', async () => {
    await workbench.command('Explorer: Focus on Outline View');
    await outline(/Message 1: Prices.*20,000 bytes[^]*# Prices[^]*## East[^]*Message 2/);
    await workbench.screenshot('fresh outline');
    await workbench.status.click();
    await workbench.page.locator('.quick-input-box input').fill('markdown');
    await workbench.pick(/Markdown\s*markdown · /);
    await outline(/Message 2.*14 characters/);
    await workbench.hasHints(/^message 2 of 2 \| 14 characters$/);
    workbench.write('.chatmd.json', '{ "chunking": { "maxSize": 25 } }');
    await outline(/Message 3.*14 \/ 25 characters/);
    await workbench.hasHints(/message 3 of 3/);
    workbench.write('.chatmd.json', '{}');
  });

  it("keeps the status bar's choice through a rename", async () => {
    const { page } = workbench;
    const explorer = page.locator('.explorer-folders-view');
    // The Explorer lists a new file after half a second, and that refresh would close the box for the name.
    await explorer.locator('.monaco-list-row', { hasText: '.chatmd.json' }).waitFor();
    await explorer.locator('.monaco-list-row', { hasText: 'a.chat.md' }).click();
    await page.keyboard.press('F2');
    await explorer.locator('input').fill('b.chat.md');
    await page.keyboard.press('Enter');
    await page.locator('.monaco-editor[data-uri$="b.chat.md"]').waitFor();
    await workbench.hasHints(/^message 2 of 2 \| 14 characters$/);
    await workbench.hasStatus('2 messages · Markdown');
  });

  it("keeps the status bar's choice through Save As, and through an untitled document's first save", async () => {
    await workbench.command('File: Save As');
    await workbench.saveAs('copy.chat.md');
    await workbench.hasStatus('2 messages · Markdown');

    await workbench.command('Chat Markdown: Open Example Reply');
    await workbench.hasStatus('3 messages · DingTalk');
    await workbench.choose('Slack');
    await workbench.hasStatus('3 messages · Slack');
    await workbench.page.keyboard.press('Control+S');
    await workbench.saveAs('first.chat.md');
    await workbench.hasStatus('3 messages · Slack');
    await workbench.command('View: Close All Editors');
    for (const name of ['copy.chat.md', 'first.chat.md']) rmSync(join(workbench.folder, name));
  });

  it('counts the problems that it lists, and leaves the panel open on a second check', async () => {
    for (let run = 0; run < 2; run++) {
      // Editors that were just closed may keep their problems for a moment, and a fourth toast in 800 ms is not shown.
      await eventually(async () => {
        await workbench.command('Chat Markdown: Check Workspace');
        const toast = workbench.page.locator('.notification-toast', { hasText: 'Checked 4 files: 4 problems.' });
        await toast.first().waitFor({ timeout: 5000 });
      });
      await workbench.page.locator('.markers-panel').waitFor();
      await listsFiles('.chatmd.json', 'deleted.md', 'fixed.md', 'kept.md');
      await workbench.screenshot('fresh problems');
      await workbench.command('Notifications: Clear All Notifications');
    }
  });

  it('follows the file system in Problems', async () => {
    workbench.write('docs/fixed.md', 'Fine.\n');
    rmSync(join(workbench.folder, 'docs/deleted.md'));
    workbench.write('new/added.md', GLUED);
    await listsFiles('.chatmd.json', 'added.md', 'kept.md');
    workbench.write('docs/.chatmd.json', '{ "rules": { "glued-rule": "off" } }');
    await listsFiles('added.md');
  });

  it("drops a deleted file from Problems, though its rule's page was opened from it", async () => {
    const { page } = workbench;
    await workbench.open('new/added.md');
    await workbench.hoverOver(page.locator('.squiggly-warning').first(), 'glued-rule');
    await page.locator('.monaco-hover a.code-link').click();
    await workbench.webview.locator('[id="glued-rule"]').waitFor();
    rmSync(join(workbench.folder, 'new/added.md'));
    await listsFiles();
    await workbench.command('View: Close All Editors');
  });

  it('shows how far the check of a long log is', async () => {
    workbench.write('long.jsonl', Array.from({ length: 30_000 }, (_, number) => record(number)).join('\n'));
    await workbench.open('long.jsonl');
    await shows('.statusbar', /Checking long\.jsonl: [1-9]\d?%/);
    await workbench.screenshot('fresh progress');
  });
});
