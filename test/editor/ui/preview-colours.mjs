import assert from 'node:assert/strict';
import { eventually, useWorkbench } from '../support/workbench.mjs';

const TEXT = 'Plain\n\n[MSG]\n\nOne <nl> two `[MSG]`\n\n```\n[MSG]\n```\n';

describe("markers over VS Code's Markdown grammar", () => {
  const workbench = useWorkbench({ files: { 'a.chat.md': TEXT, 'b.md': TEXT }, open: 'a.chat.md' });

  const colourOf = (line, text) =>
    workbench.page.$$eval(
      '.editor-group-container.active .view-line',
      (lines, [line, text]) => {
        const row = lines.toSorted((a, b) => a.offsetTop - b.offsetTop)[line - 1];
        return getComputedStyle([...row.querySelectorAll('span span')].find((span) => span.textContent.includes(text)))
          .color;
      },
      [line, text],
    );

  for (const name of ['a.chat.md', 'b.md']) {
    it(`have a colour of their own in ${name}, except in code`, async () => {
      await workbench.open(name);
      await eventually(async () => {
        const marker = await colourOf(3, 'MSG');
        assert.equal(await colourOf(5, 'nl'), marker);
        for (const [line, text] of [
          [1, 'Plain'],
          [5, 'MSG'],
          [8, 'MSG'],
        ])
          assert.notEqual(await colourOf(line, text), marker);
      });
    });
  }
});
