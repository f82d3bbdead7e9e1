import assert from 'node:assert/strict';
import { eventually, HINT, THEMES, useWorkbench } from '../support/workbench.mjs';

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

const crowded = (locale, sentence) =>
  `---\nchatmd: { locale: ${locale} }\n---\n${sentence.repeat(2)}[MSG]\n\n${`${sentence}<nl>`.repeat(3)}${sentence}\n\n[MSG]\n\nShall I close it now?\n`;

describe('splits', () => {
  const workbench = useWorkbench({
    files: {
      'splits.chat.md': SPLITS,
      'en.chat.md': crowded('en', 'Error rates have stayed flat in every region. '),
      'zh.chat.md': crowded('zh-CN', '华东和华北的延迟都已恢复到发布前的水平，错误率保持平稳。'),
      'custom.md': '---\nchatmd: { chunking: { markers: [§§] } }\n---\nPlain\n\nOne. §§ Two [MSG] three `§§`\n',
      'many.chat.md': 'Text\n[MSG]\n'.repeat(1000) + 'End',
      'typed.chat.md': '',
    },
    open: 'splits.chat.md',
    viewport: { width: 1280, height: 720 },
  });

  const colourOf = (text, nth = 0) =>
    workbench.page
      .locator('.view-line span span', { hasText: text })
      .nth(nth)
      .evaluate((span) => getComputedStyle(span).color);

  it('are labelled, and coloured for each theme', async () => {
    await workbench.hasHints(/^message 2 of 5.* cut for size.*3 of 5.*4 of 5.* 5\/5 merged.* no effect.*$/);
    await workbench.hasStatus('5 messages · DingTalk');
    const colours = new Set();
    for (const theme of Object.keys(THEMES).toReversed()) {
      await workbench.setTheme(theme);
      colours.add(await colourOf('MSG'));
      await workbench.screenshot(`splits ${theme}`);
    }
    assert.equal(colours.size, 4);
  });

  it('have a label of their own colour, also after text', async () => {
    await workbench.open('en.chat.md');
    await workbench.hasHints(/message 2 of 6/);
    await eventually(async () => {
      const marker = await colourOf('MSG');
      for (const label of [/^\s*message\s2/, '3/6']) assert.equal(await colourOf(label), marker);
      assert.notEqual(await colourOf(/^E$/), marker);
    });
    await workbench.open('splits.chat.md');
  });

  it('explain themselves on the marker and on the label', async () => {
    const { page } = workbench;
    await workbench.hoverOver(page.locator('.view-line span span', { hasText: 'MSG' }).first(), 'Message 2 of 5');
    await page.keyboard.press('Escape');
    await workbench.hoverOver(page.locator(HINT, { hasText: /cut\sfor/ }), 'would not fit');
    await workbench.screenshot('splits hover');
    await page.keyboard.press('Escape');
  });

  it('keep every label on every frame while typing', async () => {
    const { page } = workbench;
    await workbench.goTo(9);
    const before = await workbench.hints();
    await page.evaluate((hint) => {
      window.labelledLines = new Set();
      // An observer runs after the editor has drawn a frame and before it is painted, so it sees what the user does.
      const probe = document.body.appendChild(document.createElement('div'));
      new ResizeObserver(() => {
        const lines = [...document.querySelectorAll(hint)].map((span) => span.closest('.view-line'));
        window.labelledLines.add(new Set(lines).size);
      }).observe(probe);
      (function resize(width) {
        probe.style.cssText = `position: fixed; height: 1px; width: ${width}px`;
        requestAnimationFrame(() => resize(3 - width));
      })(1);
    }, HINT);
    await page.keyboard.type('Good news. ', { delay: 60 });
    await eventually(async () => assert.notDeepEqual(await workbench.hints(), before));
    assert.deepEqual(await page.evaluate(() => [...window.labelledLines]), [6]);
  });

  it('colour the configured markers only, and not in code', async () => {
    await workbench.open('custom.md');
    await workbench.hasHints(/^2\/2$/);
    await eventually(async () => {
      const marker = await colourOf('§§');
      for (const other of [colourOf('Plain'), colourOf('MSG'), colourOf('§§', 1)]) assert.notEqual(await other, marker);
    });
  });

  it('are labelled in view among a thousand', async () => {
    await workbench.open('many.chat.md');
    await workbench.hasHints(/message 2 of 1001/);
    await workbench.page.keyboard.press('Control+End');
    await workbench.hasHints(/message 1001 of 1001/);
  });

  it('let Enter make a new line, and complete only where a marker is likely', async () => {
    const { page } = workbench;
    const suggestions = page.locator('.suggest-widget.visible');
    await workbench.open('typed.chat.md');
    await page.keyboard.type('[');
    await suggestions.waitFor();
    await page.keyboard.type('MSG]\nOne\n[', { delay: 100 });
    await suggestions.waitFor();
    await page.keyboard.type('\n\ncodes: [\n1', { delay: 200 });
    await workbench.save();
    assert.match(workbench.read('typed.chat.md'), /^\[MSG\]\nOne\n\[MSG\]\ncodes: \[\s+1\s+\]$/);
  });

  for (const [name, labels] of [
    ['en.chat.md', /^message2of6.*DingTalk3\/64\/65\/6message6of6.*DingTalk$/],
    ['zh.chat.md', /^第2条.*钉钉3\/64\/65\/6第6条.*钉钉$/],
  ]) {
    it(`hide no text of ${name}, wide or narrow`, async () => {
      const { page } = workbench;
      await workbench.open(name);
      for (const width of [1280, 900, 600]) {
        await page.setViewportSize({ width, height: 1100 });
        await eventually(async () => {
          // A label may wrap anywhere.
          assert.match((await workbench.hints()).join('').replaceAll(' ', ''), labels);
          assert.doesNotMatch((await workbench.hints()).join('\n'), /\d,?\n\d+ (?:bytes|字节|\/ )/);
          const { x: edge } = await page.locator('.editor-group-container .minimap').boundingBox();
          const ends = await page.$$eval('.view-line > span', (all) => all.map((s) => s.getBoundingClientRect().right));
          assert.ok(Math.max(...ends) <= edge, `text reaches ${Math.max(...ends)} px, the minimap starts at ${edge}`);
        });
        await workbench.screenshot(`splits ${name} ${width}`);
      }
    });
  }
});
