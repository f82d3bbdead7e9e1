import assert from 'node:assert/strict';
import { previewIn } from '../support/preview.mjs';
import { eventually, THEMES, useWorkbench } from '../support/workbench.mjs';

const REPLY = [
  '# 发布周报',
  '本周**订单服务**已上线，详见[看板](https://example.com/board)。',
  '| 服务 | 延迟 |\n|---|--:|\n| 订单 | 120ms |\n| 支付 | 1,480ms |',
  '1. 扩容 `pay-gw`\n   - 先做华东\n2. 复盘',
  '[MSG]',
  'Second *message*',
].join('\n\n');

describe('other targets', () => {
  const workbench = useWorkbench({
    files: { 'a.chat.md': REPLY },
    open: 'a.chat.md',
    settings: { 'chatMarkdown.mentions.users': ['42'] },
  });
  const preview = previewIn(workbench);
  const inColumn = (target, selector) => `.column:has([data-target="${target}"]) ${selector}`;
  const pageColour = () => preview.find('body').evaluate((body) => getComputedStyle(body).backgroundColor);

  it('are chosen in the status bar, and drawn as their readers see them', async () => {
    await preview.open();
    await preview.shows('.bubble h1', /发布周报/);
    const before = await pageColour();
    await workbench.command('View: Focus First Editor Group');
    await workbench.status.click();
    await workbench.pick('Telegram');
    await workbench.hasStatus('2 messages · Telegram');
    await preview.shows('.bubble pre', /订单 +120ms/);
    await preview.shows('.bubble h1');
    await preview.shows('.mention', /^@42$/);
    await preview.shows('footer .size', /4,096 characters/, /4,096 characters/);
    if (!process.env.CHATMD_THEME.startsWith('high')) assert.notEqual(await pageColour(), before);
    await workbench.screenshot('target telegram');
  });

  it('are chosen in the preview, and the findings follow', async () => {
    await preview.find('select[name=target]').selectOption('slack');
    await workbench.hasStatus('2 messages · Slack');
    await workbench.hoverOver(workbench.page.locator('.squiggly-info').first(), 'Slack does not support headings');
    await workbench.screenshot('target slack');
  });

  it("are compared side by side, after the file's own", async () => {
    await preview.press('Compare');
    await preview.shows('.platform', /^Slack\s2 messages/, /^DingTalk/, /^Feishu/, /^WeCom/, /^Telegram/, /^Discord/);
    await preview.shows(inColumn('feishu', 'th'), /服务/, /延迟/);
    const [first, second] = await Promise.all([0, 1].map((index) => preview.find('.column').nth(index).boundingBox()));
    assert.equal(first.y, second.y);
    assert.ok(first.x + first.width <= second.x);

    await preview.find('#compared summary').click();
    for (const target of ['dingtalk', 'wecom', 'telegram']) await preview.find(`#compared [value=${target}]`).uncheck();
    await preview.shows('.platform', /^Slack/, /^Feishu/, /^Discord/);
    await workbench.screenshot('compare targets');
    await workbench.page.keyboard.press('Escape');
    await preview.find('#compared:not([open])').waitFor();
  });

  it('each copy their own payload', async () => {
    const button = preview.find(inColumn('discord', '[data-copy=payload]')).last();
    await Promise.all([preview.find(inColumn('discord', 'button.done')).waitFor(), button.click()]);
    const copied = await workbench.page.evaluate(() => navigator.clipboard.readText());
    assert.deepEqual(JSON.parse(copied), { content: 'Second *message*', allowed_mentions: { parse: [] } });
  });

  it('keep the toolbar in view when the columns are scrolled', async () => {
    const { scrolled, left } = await preview
      .find('nav')
      .evaluate((nav) => ({ scrolled: scrollX, left: nav.getBoundingClientRect().left }));
    assert.ok(scrolled > 0);
    assert.ok(Math.abs(left) < 1, String(left));
    await workbench.screenshot('compare scrolled');
  });

  it('lead to the source, and follow the typing', async () => {
    await preview.find(inColumn('feishu', '.bubble em')).click();
    await preview.cursorIs('Ln 16');
    await eventually(() => workbench.page.locator('.monaco-editor.focused').waitFor({ timeout: 2000 }));
    await workbench.page.keyboard.press('End');
    await workbench.page.keyboard.type(' typed');
    await preview.shows('.message:last-child .bubble', /typed$/, /typed$/, /typed$/);
  });

  for (const theme of Object.keys(THEMES).reverse()) {
    it(`have the page of the ${theme} theme`, async () => {
      await workbench.setTheme(theme);
      await preview.find(`body.vscode-${theme}`).waitFor();
      const reds = await preview
        .find('.column, .bubble')
        .evaluateAll((all) => all.map((each) => Number(/\d+/.exec(getComputedStyle(each).backgroundColor)[0])));
      assert.equal(reds.length, 9);
      assert.ok(
        reds.every((red) => (theme.endsWith('light') ? red > 200 : red < 60)),
        String(reds),
      );
      await workbench.screenshot(`compare ${theme}`);
    });
  }

  it('give way to one conversation again', async () => {
    await preview.press('As sent');
    await preview.shows('main > .message .bubble', /发布周报/, /typed$/);
    await preview.shows('.column');
  });
});
