import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { previewIn } from '../support/preview.mjs';
import { eventually, THEMES, useWorkbench } from '../support/workbench.mjs';

const GLUED = 'The deployment finished without errors and all services are healthy.\n---\nNext steps\n';
const SPLITS = `---
chatmd:
  chunking: { minChunkSize: 20, maxSize: 120 }
---
The release went out at 14:05.

[MSG]

Error rates have stayed flat since then, in every region that we watch.

The queue drained in four minutes, and no job had to be run again.
[MSG]
华东和华北的延迟都已恢复到发布前的水平。<nl>Shall I close the ticket?
[MSG]
Bye!

[MSG]
`;

const statusOf = ({ page }) => page.locator('.statusbar-item[id$="chatMarkdown.status"]');
const hasStatus = (workbench, text) => statusOf(workbench).filter({ hasText: text }).waitFor();
const hasLabels = (workbench, pattern) =>
  eventually(async () => assert.match((await workbench.decorations()).join('\n'), pattern));

async function hoverOver({ page }, locator, text) {
  await eventually(async () => {
    const { x, y, width, height } = await locator.boundingBox();
    await page.mouse.move(0, 0);
    await page.mouse.move(x + width / 2, y + height / 2, { steps: 3 });
    await page.locator('.monaco-hover:visible', { hasText: text }).waitFor({ timeout: 3000 });
  });
}

describe('the editor', () => {
  const workbench = useWorkbench({
    files: {
      'glued.md': GLUED,
      'line.chat.md': '---\nchatmd: { locale: zh-CN }\n---\n一[MSG]二[MSG]三\n',
      'splits.chat.md': SPLITS,
      'many.chat.md': 'Text\n[MSG]\n'.repeat(1000) + 'End',
    },
    open: 'glued.md',
    viewport: { width: 1440, height: 720 },
  });

  it("links a finding to its rule's section", async () => {
    const { page } = workbench;
    await hoverOver(workbench, page.locator('.squiggly-warning').first(), 'glued-rule');
    await workbench.screenshot('editor finding');
    await page.locator('.monaco-hover a.code-link').click();
    const heading = workbench.webview.locator('[id="glued-rule"]');
    await eventually(async () => {
      const top = await heading.evaluate((element) => element.getBoundingClientRect().top);
      assert.ok(Math.abs(top) < 100, `the section is ${top} px from the top`);
    });
    await workbench.screenshot('editor rule');
    await page.locator('.tab', { hasText: 'rules.md' }).click({ button: 'middle' });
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
      await hasStatus(workbench, status);
      await statusOf(workbench).click();
      await workbench.page.locator('.quick-input-list', { hasText: choice }).waitFor();
      await workbench.screenshot('editor switch');
      await workbench.pick(choice);
    }
    await hasStatus(workbench, 'Document');
  });

  it('labels every split, in colours of each theme', async () => {
    await workbench.open('splits.chat.md');
    await hasLabels(
      workbench,
      /^message 2 of 5.*\n.*cut for size.*3 of 5.*\n.*4 of 5.*\n5\/5\n.*5 of 5.*\nmerged.*\nno effect.*$/,
    );
    await hasStatus(workbench, '5 messages · DingTalk');
    const colours = new Set();
    for (const theme of Object.keys(THEMES).toReversed()) {
      await workbench.setTheme(theme);
      const colour = await workbench.page.$$eval(
        '.view-line span[class*="ced-"]',
        (spans) =>
          spans.map((span) => getComputedStyle(span, '::after')).find(({ content }) => content.includes('message'))
            .color,
      );
      colours.add(colour);
      await workbench.screenshot(`editor splits ${theme}`);
    }
    assert.equal(colours.size, 4);
  });

  it('shows the message on hover', async () => {
    const { page } = workbench;
    await hoverOver(workbench, page.locator('.view-line span span', { hasText: 'MSG' }).first(), 'Message 2 of 5');
    await workbench.screenshot('editor hover');
    await page.keyboard.press('Escape');
    const cut = page.locator('.view-line', { hasNotText: /\S/ }).locator('span[class*="ced-"]').last();
    await hoverOver(workbench, cut, 'would not fit');
    await page.keyboard.press('Escape');
  });

  it('keeps every label on every frame while typing', async () => {
    const { page } = workbench;
    await workbench.goTo(9);
    const before = await workbench.decorations();
    await page.evaluate(() => {
      const hasLabel = (span) => getComputedStyle(span, '::after').content.startsWith('"');
      window.labelCounts = new Set();
      // An observer runs after the editor has drawn a frame and before it is painted, so it sees what the user does.
      const probe = document.body.appendChild(document.createElement('div'));
      new ResizeObserver(() => {
        window.labelCounts.add(
          [...document.querySelectorAll('.view-line span[class*="ced-"]')].filter(hasLabel).length,
        );
      }).observe(probe);
      (function resize(width) {
        probe.style.cssText = `position: fixed; height: 1px; width: ${width}px`;
        requestAnimationFrame(() => resize(3 - width));
      })(1);
    });
    await page.keyboard.type('Good news. ', { delay: 60 });
    await eventually(async () => assert.notDeepEqual(await workbench.decorations(), before));
    assert.deepEqual(await page.evaluate(() => [...window.labelCounts]), [before.length]);
  });

  it('gives the splits of one line a badge each, and their labels in order', async () => {
    await workbench.open('line.chat.md');
    await hasLabels(workbench, /^2\/3\n3\/3\n第 2 条.*│ 第 3 条/);
    await workbench.screenshot('editor one line');
  });

  it('labels the splits in view among a thousand', async () => {
    await workbench.open('many.chat.md');
    await hasLabels(workbench, /message 2 of 1001/);
    await workbench.page.keyboard.press('Control+End');
    await hasLabels(workbench, /message 1001 of 1001/);
  });

  it('restarts a server that crashed, and says so', async () => {
    process.kill(languageServerId(), 'SIGKILL');
    await workbench.page.locator('.notification-toast', { hasText: 'crashed and was restarted' }).waitFor();
    await workbench.screenshot('editor crash');
    await workbench.page.keyboard.insertText('\n[MSG]\nMore');
    await hasStatus(workbench, '1002 messages');
  });

  it('has a walkthrough that opens an example', async () => {
    await workbench.command('Welcome: Open Walkthrough');
    await workbench.pick('Get Started with Chat Markdown');
    const button = workbench.page.locator('.monaco-button', { hasText: 'Open an Example Reply' });
    await button.waitFor();
    await workbench.screenshot('editor walkthrough');
    await button.click();
    await hasStatus(workbench, '3 messages · DingTalk');
    await workbench.page.locator('.squiggly-warning').first().waitFor();
    await workbench.screenshot('editor example');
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
    await hasLabels(workbench, /message 2 of 2/);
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
