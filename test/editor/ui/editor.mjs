import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { previewIn } from '../support/preview.mjs';
import { ROOT } from '../support/programs.mjs';
import { eventually, useWorkbench } from '../support/workbench.mjs';

const GLUED = 'The deployment finished without errors and all services are healthy.\n---\nNext steps\n';

describe('the editor', () => {
  const workbench = useWorkbench({
    files: {
      'glued.md': GLUED,
      'README.md': '# Prices\n\n| Grain | Price |\n| --- | --- |\n| Rye | 50 |\n',
      'alertmanager.yml':
        'route: { receiver: a }\nreceivers:\n  - name: a\n    telegram_configs: [{ message: "{{ .Status }}" }]\n',
      'two.chat.md': '# Prices\n\n[MSG]\n\nTwo',
    },
    open: 'glued.md',
    viewport: { width: 1440, height: 720 },
  });

  it("links a finding to its rule's page, and that to the manual", async () => {
    const { page } = workbench;
    await workbench.hoverOver(page.locator('.squiggly-warning').first(), 'glued-rule');
    await workbench.screenshot('editor finding');
    await page.locator('.monaco-hover a.code-link').click();
    await workbench.webview.locator('h1[id="glued-rule"]').waitFor();
    await workbench.screenshot('editor rule');
    await workbench.webview.getByText('All rules').click();
    await workbench.webview.locator('h1[id="rules"]').waitFor();
    await page.locator('.tab', { hasText: 'Preview rules.md' }).click({ button: 'middle' });
  });

  it('underlines a glued rule, and fixes it with one key', async () => {
    await workbench.showQuickFixes('Ignore glued-rule here');
    await workbench.screenshot('editor fixes');
    await workbench.page.keyboard.press('Enter');
    await workbench.page.locator('.squiggly-warning').first().waitFor({ state: 'detached' });
    await workbench.save();
    assert.equal(workbench.read('glued.md'), GLUED.replace('\n---', '\n\n---'));
  });

  it('switches kind and target from the status bar', async () => {
    for (const [status, choice] of [
      ['Document', 'Reply'],
      ['1 message · DingTalk', 'DingTalk card'],
      ['1 message · DingTalk card', 'Use the configured'],
    ]) {
      await workbench.hasStatus(status);
      await workbench.status.click();
      await workbench.page.locator('.quick-input-list', { hasText: choice }).waitFor();
      await workbench.screenshot('editor switch');
      await workbench.pick(choice);
    }
    await workbench.hasStatus('Document');
  });

  it('takes a document as a reply once a platform is chosen for it', async () => {
    await workbench.choose('Discord');
    await workbench.hasStatus('1 message · Discord');
    await workbench.choose('Use the configured');
    await workbench.hasStatus('Document');
  });

  it('offers every target in the status bar', async () => {
    const { contributes } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
    await workbench.status.click();
    for (const id of contributes.configuration.properties['chatMarkdown.target'].enum) {
      await workbench.page.locator('.quick-input-box input').fill(id);
      await workbench.page
        .locator('.quick-input-list .label-description')
        .getByText(new RegExp(`^${id} · `))
        .first()
        .waitFor();
    }
    await workbench.page.keyboard.press('Escape');
  });

  it("names an alerting program's route in the status bar", async () => {
    await workbench.open('alertmanager.yml');
    await workbench.hasStatus('Alertmanager → Telegram');
  });

  it('asks before it sanitizes what is no reply', async () => {
    const { page } = workbench;
    await workbench.open('README.md');
    for (const [answer, expected] of [
      ['Cancel', /\| Rye/],
      ['Rewrite', /\*\*Rye/],
    ]) {
      await workbench.command('Chat Markdown: Sanitize Document');
      const dialog = page.locator('.monaco-dialog-box', { hasText: 'Rewrite README.md for DingTalk?' });
      await dialog.waitFor();
      await workbench.screenshot('editor sanitize');
      await dialog.getByRole('button', { name: answer }).click();
      await eventually(async () => {
        await workbench.save();
        assert.match(workbench.read('README.md'), expected);
      });
    }
  });

  it("opens VS Code's own preview of a .chat.md file, with Markdown's keys", async () => {
    await workbench.open('two.chat.md');
    await workbench.page.keyboard.press('Control+K');
    await workbench.page.keyboard.press('V');
    await workbench.webview.locator('h1', { hasText: 'Prices' }).waitFor();
    await workbench.screenshot('editor markdown preview');
    await workbench.page.locator('.tab', { hasText: 'Preview two' }).click({ button: 'middle' });
  });

  it('restarts a server that crashed, and says so', async () => {
    await workbench.open('two.chat.md');
    await workbench.page.keyboard.press('Control+End');
    process.kill(languageServerId(), 'SIGKILL');
    await workbench.page.locator('.notification-toast', { hasText: 'crashed and was restarted' }).waitFor();
    await workbench.screenshot('editor crash');
    await workbench.page.keyboard.insertText('\n[MSG]\nMore');
    await workbench.hasStatus('3 messages');
  });

  it('offers its language to plain text, to find the splits there', async () => {
    await workbench.command('File: New Untitled Text File');
    await workbench.page.locator('.monaco-editor.focused[data-uri^="untitled"]').waitFor();
    await workbench.page.keyboard.insertText('One\n\n[MSG]\n\nTwo');
    await workbench.command('Chat Markdown: Go to Next Split');
    await workbench.page.getByRole('button', { name: 'Change Language to Chat Markdown' }).click();
    await workbench.hasStatus('2 messages · DingTalk');
    await previewIn(workbench).cursorIs('Ln 3');
    await workbench.command('View: Revert and Close Editor');
  });

  it('has a walkthrough whose first fix leaves only the note on the table', async () => {
    await workbench.command('Welcome: Open Walkthrough');
    await workbench.pick('Get Started with Chat Markdown');
    const button = workbench.page.locator('.monaco-button', { hasText: 'Open an Example Reply' });
    await button.waitFor();
    await workbench.screenshot('editor walkthrough');
    await button.click();
    await workbench.hasStatus('3 messages · DingTalk');
    await workbench.page.locator('.squiggly-warning').first().waitFor();
    await workbench.screenshot('editor example');
    await workbench.showQuickFixes('Ignore glued-rule here');
    await workbench.page.keyboard.press('Enter');
    await workbench.page.locator('[id="status.problems"] [aria-label$="Infos: 1"]:not([aria-label*="Warn"])').waitFor();
  });
});

describe('a window with no file open', () => {
  const workbench = useWorkbench({ files: { 'a.chat.md': 'Hi' }, open: 'a.chat.md' });

  it('previews the example', async () => {
    await workbench.command('View: Close All Editors');
    const preview = previewIn(workbench);
    await preview.open();
    await preview.shows('.bubble', /The release went out/, /East/, /Shall I close/);
    await workbench.page.locator('.squiggly-warning').first().waitFor();
    await workbench.screenshot('editor example preview');
  });
});

describe('a window whose server has not started', () => {
  const workbench = useWorkbench({
    files: { 'a.txt': '', 'a.md': GLUED },
    open: 'a.txt',
    settings: { 'editor.codeActionsOnSave': { 'source.fixAll.chatMarkdown': 'explicit' } },
  });

  it('fixes a file on its first save', async () => {
    // This shows that the extension is active. It needs no server.
    await workbench.command('Chat Markdown: Go to Next Split');
    await workbench.page.locator('.notification-toast', { hasText: 'not read as Markdown' }).waitFor();
    await workbench.open('a.md');
    await workbench.page.keyboard.press('Control+S');
    await eventually(() => assert.equal(workbench.read('a.md'), GLUED.replace('\n---', '\n\n---')));
  });
});

describe('an untrusted workspace', () => {
  const workbench = useWorkbench({
    files: { 'a.chat.md': `${GLUED}[MSG]\nTwo\n` },
    open: 'a.chat.md',
    trusted: false,
    settings: { 'security.workspace.trust.startupPrompt': 'never' },
  });

  it('has findings and splits', async () => {
    await workbench.page.locator('.statusbar', { hasText: 'Restricted Mode' }).waitFor();
    await workbench.page.locator('.squiggly-warning').first().waitFor();
    await workbench.hasHints(/message 2 of 2/);
  });
});

/** Looks only among the processes that this test run started. */
function languageServerId() {
  const processes = execFileSync('ps', ['-Aww', '-o', 'pid=,ppid=,args='], { encoding: 'utf8' })
    .trim()
    .split('\n')
    .map((line) => /(\d+) +(\d+) (.*)/.exec(line))
    .map(([, id, parent, command]) => ({ id: Number(id), parent: Number(parent), command }));
  const under = (id) => processes.filter(({ parent }) => parent === id).flatMap((child) => [child, ...under(child.id)]);
  const servers = under(process.pid).filter(({ command }) => /chat-markdown.*dist\/server\.js/.test(command));
  assert.equal(servers.length, 1);
  return servers[0].id;
}
