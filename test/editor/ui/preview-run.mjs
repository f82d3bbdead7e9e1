import assert from 'node:assert/strict';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import iconv from 'iconv-lite';
import { openBrowser } from '../support/browser.mjs';
import { previewIn } from '../support/preview.mjs';
import { eventually, useWorkbench } from '../support/workbench.mjs';

const GLUED = 'The deployment finished without errors and all services are healthy.\n---\nNext steps';
const RUN = Array.from({ length: 200 }, (_, index) => {
  const content = index % 50 === 39 ? GLUED : `Reply ${index + 1}${'\n\n[MSG]\n\nMore'.repeat(index % 3)}`;
  return JSON.stringify({ id: `case-${index + 1}`, messages: [{ role: 'assistant', content }] });
}).join('\n');
const TIMED_OUT = `${RUN}\n{"error":"timeout"}\n`;

describe('the preview of a run', () => {
  const workbench = useWorkbench({ files: { 'run.jsonl': TIMED_OUT }, open: 'run.jsonl' });
  const preview = previewIn(workbench);

  it('starts with a verdict that leads to each problem', async () => {
    await preview.open();
    await preview.shows('.summary summary', /^200 replies, 1 record without a reply: 4 with problems$/);
    await workbench.screenshot('preview verdict');
    await preview.find('.troubles a', { hasText: 'case-90' }).click();
    await preview.shows('.record', /Line 90 · case-90/);
    await preview.shows('[data-problem]', /^The deployment/);
    assert.equal(await preview.find('.summary[open]').count(), 0);
    await workbench.screenshot('preview problem');
  });

  it('drops no arrow key, however fast', async () => {
    await preview.find('body').evaluate((body) => {
      for (const key of [...Array(30).fill('ArrowRight'), 'ArrowLeft'])
        body.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true }));
    });
    await preview.shows('output', /^119 of 201$/);
    await preview.find('#next').focus();
    for (let count = 0; count < 20; count++) await workbench.page.keyboard.press('ArrowLeft');
    await preview.shows('output', /^99 of 201$/);
  });

  it('counts only the problems when it stops only at them', async () => {
    await preview.find('#problemsOnly').click();
    await preview.shows('output', /^3 of 4$/);
  });

  it('follows a link to a record that is no problem', async () => {
    await preview.find('.summary > summary').click();
    await preview.find('.troubles a', { hasText: 'Line 201' }).click();
    await preview.shows('.record', /^Line 201$/);
    await preview.find('#problemsOnly input:not(:checked)').waitFor();
  });

  it('exports a page on which a phone reaches a problem in one tap', async () => {
    await preview.press('Export as HTML');
    await preview.save();
    await eventually(() => assert.match(workbench.read('run.html'), /<\/html>/));
    const viewport = { width: 390, height: 844 };
    const { page, close } = await openBrowser({ viewport, isMobile: true, hasTouch: true, javaScriptEnabled: false });
    async function assertInView(locator) {
      const { x, y, width, height } = await locator.boundingBox();
      assert.ok(y >= 0 && y + height <= viewport.height && x + width <= viewport.width);
    }
    try {
      await page.goto(pathToFileURL(join(workbench.folder, 'run.html')).href);
      const link = page.locator('.troubles a', { hasText: 'case-190' });
      await assertInView(link);
      await link.tap();
      await eventually(() => assertInView(page.locator('#entry-190 [data-problem]')));
    } finally {
      await close();
    }
  });
});

describe('two runs, and a table', () => {
  const workbench = useWorkbench({
    files: {
      'old.jsonl': RUN,
      'new.jsonl': RUN.replace('"Reply 100"', JSON.stringify(GLUED)),
      'several.jsonl': RUN.replace(/Reply 10[0-5]/g, JSON.stringify(GLUED).slice(1, -1)),
      'gbk.csv': iconv.encode('问题,甲版,乙版\n几点开门？,九点。,**九点**开门。\n', 'gbk'),
    },
    open: 'old.jsonl',
  });
  const preview = previewIn(workbench);

  it('are compared, and a pair leads to its source', async () => {
    await workbench.compareRuns('old.jsonl', 'new.jsonl');
    await preview.shows('.pair h2', /^Worse case-100$/);
    await preview.shows('.pair .bubble', /^Reply 100$/, /^The deployment/);
    await workbench.screenshot('runs');
    await preview.press('Swap');
    await preview.shows('.pair h2', /^Better case-100$/);
    await preview.shows('.pair .bubble', /^The deployment/, /^Reply 100$/);
    await preview.find('[data-run=old]').click();
    await preview.cursorIs('Ln 100');
    await workbench.page.locator('.monaco-editor.focused[data-uri$="new.jsonl"]').waitFor();
    await workbench.command('View: Close All Editors');
  });

  it('show a short list whole', async () => {
    await workbench.compareRuns('old.jsonl', 'several.jsonl');
    await preview.shows('.summary h2', /^Worse \(6\)/);
    assert.equal(await preview.find('.troubles').evaluate((list) => list.scrollHeight - list.clientHeight), 0);
    await workbench.command('View: Close All Editors');
  });

  it('is reopened as GBK from the panel, where its column is chosen', async () => {
    await workbench.open('gbk.csv');
    await workbench.command('Chat Markdown: Open Preview to the Side');
    await preview.press('Reopen with Encoding…');
    await workbench.screenshot('table garbled');
    await workbench.pick('Reopen with Encoding');
    await workbench.page.getByPlaceholder('Select File Encoding').fill('gbk');
    await workbench.pick('GBK');
    await preview.shows('[name=column]', /问题/, /甲版/, /乙版/);
    await workbench.screenshot('table columns');
    await preview.press('甲版');
    await preview.shows('.message .bubble', /^九点。$/);
    await preview.find('select[name=field]').selectOption('乙版');
    await preview.shows('.message .bubble strong', /^九点$/);
    await workbench.screenshot('table chosen');
  });
});
