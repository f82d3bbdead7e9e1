import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { previewIn } from '../support/preview.mjs';
import { ROOT } from '../support/programs.mjs';
import { eventually, useWorkbench } from '../support/workbench.mjs';

const REPLY =
  'Hello <font color=#ff0000>red</font>\n\n| Grain | Price |\n|---|---|\n| Rye | 50 |\n\n[MSG]\n\nGoodbye\n';
const LONG = Array.from({ length: 200 }, (_, index) => `Paragraph ${index + 1}.`).join('\n\n');

describe('the preview of a reply', () => {
  const workbench = useWorkbench({
    files: { 'a.chat.md': REPLY, 'long.chat.md': LONG, 'other.json': '{}' },
    open: 'a.chat.md',
  });
  const preview = previewIn(workbench);
  const scrollY = () => preview.find('body').evaluate(() => Math.round(window.scrollY));
  const clipboard = () => workbench.page.evaluate(() => navigator.clipboard.readText());

  it("opens from the editor's title bar, with a bubble for each message", async () => {
    await workbench.page.locator('.editor-actions [aria-label^="Open Preview to the Side"]').first().click();
    await preview.shows('.bubble', /Hello red[^]*Rye: 50/, /^Goodbye$/);
    await preview.shows('.message footer', /\d+ \/ 20,000 bytes/, /bytes/);
    assert.equal(await preview.find('font').evaluate((font) => getComputedStyle(font).color), 'rgb(255, 0, 0)');
    await workbench.screenshot('preview sent');
  });

  it('goes to the source on a click, and follows typing in place', async () => {
    await preview.find('.bubble p', { hasText: 'Goodbye' }).click();
    await preview.cursorIs('Ln 9, Col 1');
    const paragraph = await preview.find('.bubble p', { hasText: 'Goodbye' }).elementHandle();
    await workbench.page.keyboard.type('So, ');
    await eventually(async () => assert.equal(await paragraph.innerText(), 'So, Goodbye'));
    await workbench.save();
  });

  it('switches views, widths and targets', async () => {
    await preview.press('As written');
    await preview.shows('.undrawn', /\| Grain \| Price \|/);
    await workbench.screenshot('preview written');
    await preview.press('Changes');
    await preview.shows('.source del', /Grain/, /MSG/);
    await workbench.screenshot('preview changes');
    await preview.press('As sent');
    await preview.press('Desktop width');
    await eventually(async () => assert.ok((await preview.find('main').boundingBox()).width > 390));
    await preview.find('select[name=target]').selectOption('dingtalk-card');
    await preview.shows('.bubble th', /Grain/, /Price/);
    await eventually(async () => assert.match((await workbench.hints()).join(''), /3000\s?characters/));
    await preview.find('select[name=target]').selectOption('dingtalk');
    await preview.shows('.bubble th');
  });

  it('works by keyboard', async () => {
    const { keyboard } = workbench.page;
    await preview.find('nav button').first().focus();
    for (const key of ['n', 'n', 'Tab', 'Enter']) await keyboard.press(key);
    await eventually(async () => assert.equal(await clipboard(), 'So, Goodbye'));
    for (const key of ['Tab', 'Enter']) await keyboard.press(key);
    await eventually(async () => assert.equal(JSON.parse(await clipboard()).markdown.text, 'So, Goodbye'));
    for (const key of ['p', 'Enter']) await keyboard.press(key);
    await preview.cursorIs('Ln 1, Col 1');
  });

  it('exports a page', async () => {
    await preview.press('Export as HTML');
    await preview.save();
    await eventually(() => assert.match(workbench.read('a.chat.html'), /^<!doctype html>.*2 messages[^]*So, Goodbye/));
  });

  it('follows the active editor, but not to a file without a preview', async () => {
    await workbench.command('View: Focus First Editor Group');
    await workbench.open('other.json');
    await preview.press('Changes');
    await preview.shows('.source', /Goodbye/);
    await preview.press('As sent');
    await workbench.command('View: Focus First Editor Group');
    await workbench.open('long.chat.md');
    await preview.shows('.bubble', /Paragraph 200/);
  });

  it('scrolls with the editor, and keeps its place through an edit', async () => {
    await workbench.goTo(201);
    await eventually(async () => assert.ok((await scrollY()) > 2000));
    await workbench.page.keyboard.type('A');
    await preview.shows('.bubble', /AParagraph 101/);
    const before = await scrollY();
    await workbench.page.keyboard.type('B');
    await preview.shows('.bubble', /ABParagraph 101/);
    assert.equal(await scrollY(), before);
    await workbench.save();
  });

  it('scrolls the editor', async () => {
    await preview.find('.bubble p', { hasText: 'Paragraph 160.' }).evaluate((paragraph) => paragraph.scrollIntoView());
    await workbench.page.locator('.view-line', { hasText: /Paragraph\s162\./ }).waitFor();
  });

  it('comes back after a window reload, as it was', async () => {
    await workbench.reloadWindow();
    await preview.find('main.desktop .bubble', { hasText: 'ABParagraph 101' }).waitFor();
    await eventually(async () => assert.ok((await scrollY()) > 2000));
  });

  it('catches up with what was typed while it was hidden', async () => {
    await workbench.page.locator('.tab', { hasText: 'Preview:' }).click();
    await workbench.open('long.chat.md');
    await workbench.goTo(1);
    await workbench.page.keyboard.type('Hidden ');
    await workbench.save();
    await workbench.page.locator('.tab', { hasText: 'Preview:' }).click();
    await preview.shows('.bubble', /^Hidden Paragraph 1\./);
  });

  it('runs nothing from a reply, and loads the images of a host only when asked', async () => {
    const requests = [];
    async function imageOnNewHost(name) {
      const host = createServer(({ url }, response) => {
        requests.push(url);
        response.setHeader('Content-Type', 'image/png').end(readFileSync(join(ROOT, 'client/media/icon.png')));
      });
      await once(host.listen(0, '127.0.0.1').unref(), 'listening');
      return `http://127.0.0.1:${host.address().port}/${name}.png`;
    }
    const [image, other] = [await imageOnNewHost('a'), await imageOnNewHost('b')];
    const script = 'document.body.dataset.ran=1';
    workbench.write(
      'b.chat.md',
      `<script>${script}</script>\n\n<img src="${image}" onload="${script}">\n\n[link](javascript:${script})\n\n![logo](${image})\n\n![other](${other})`,
    );
    await workbench.command('View: Focus First Editor Group');
    await workbench.open('b.chat.md');
    await preview.shows('.image', /logo · 127\.0\.0\.1/, /other/);
    await preview.press('As written');
    await preview.shows('.undrawn', /<script>/, /<\/script>/, /<img/);
    assert.equal(await preview.find('main :is(script, img, [href^="javascript"]), body[data-ran]').count(), 0);
    assert.deepEqual(requests, []);

    await preview.find('.image').first().click();
    await preview.find('.image img.loaded').waitFor();
    await workbench.screenshot('preview image');
    assert.equal(await preview.find('.image img').count(), 1);
    assert.deepEqual(requests, ['/a.png']);

    await preview.find('#images').click();
    await preview.find('.image img.loaded').nth(1).waitFor();
    assert.ok(requests.includes('/b.png'));
  });
});
