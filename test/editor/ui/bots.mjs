import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { previewIn } from '../support/preview.mjs';
import { eventually, useWorkbench } from '../support/workbench.mjs';

describe('a bot', () => {
  const workbench = useWorkbench({ files: { 'a.chat.md': '**One**\n\n[MSG]\n\nTwo\n' }, open: 'a.chat.md' });
  const panel = previewIn(workbench);
  const status = (name) => workbench.page.locator(`.statusbar-item[id$="chatMarkdown.${name}"]`);
  const dialog = () => workbench.page.locator('.monaco-dialog-box');

  it('is heard at the address that is copied, in a live conversation', async () => {
    await workbench.command('Chat Markdown: Listen for My Bot');
    await panel.find('.addresses li').first().waitFor();
    await workbench.screenshot('listen waiting');
    await panel.find('#listening button').click();
    const address = await eventually(async () => {
      const copied = await workbench.page.evaluate(() => navigator.clipboard.readText());
      assert.match(copied, /^http:\/\/127\.0\.0\.1:\d+$/);
      return copied;
    });
    const call = async (method, fields) => {
      const body = new URLSearchParams({ chat_id: '1', parse_mode: 'HTML', ...fields });
      return (await fetch(`${address}/bot1:a/${method}`, { method: 'POST', body })).json();
    };

    const { message_id } = (await call('sendMessage', { text: 'Thinking' })).result;
    await panel.shows('.bubble', /^Thinking$/);
    await call('editMessageText', { message_id, text: '<b>Done</b>' });
    await call('sendMessage', { text: 'a<br>b' });
    await panel.shows('.accepted .bubble strong', /^Done$/);
    await panel.shows('.refused .note.error', /^Not delivered.*br/);
    await status('listening').filter({ hasText: '2 heard · 1 refused' }).waitFor();
    await workbench.screenshot('listen');

    await fetch(`${address}/services/a/b/c`, { method: 'POST', body: '{"text":"In Slack"}' });
    const flat = panel.find('.bubble', { hasText: 'In Slack' });
    assert.equal(await flat.evaluate((one) => getComputedStyle(one).paddingLeft), '12px');

    for (let number = 1; number <= 20; number++) await call('sendMessage', { text: `Number ${number}` });
    const last = panel.find('.bubble', { hasText: 'Number 20' });
    await eventually(async () =>
      assert.ok(await last.evaluate((one) => one.getBoundingClientRect().top < innerHeight)),
    );
  });

  it('is heard no more after a click in the status bar', async () => {
    await status('stopListening').click();
    await status('listening').waitFor({ state: 'hidden' });
    await panel.find('#stopped').waitFor();
    await workbench.page.locator('.tab', { hasText: 'My Bot' }).click({ button: 'middle' });
  });

  describe("'s test group", () => {
    const posts = [];
    let answer = { errcode: 0 };
    const group = createServer(async (request, response) => {
      posts.push({ url: request.url, body: await json(request) });
      response.end(JSON.stringify(answer));
    });
    before(() => once(group.listen(0, '127.0.0.1'), 'listening'));
    after(() => group.close());

    async function type(prompt, text) {
      await workbench.page.locator('.quick-input-message', { hasText: prompt }).waitFor();
      await workbench.page.locator('.quick-input-box input[type=password]').fill(text);
      await workbench.page.keyboard.press('Enter');
    }

    it('gets nothing until the user has seen the host and agreed', async () => {
      const host = `127.0.0.1:${group.address().port}`;
      await workbench.command('Chat Markdown: Send Test Message');
      await type('webhook address', `http://${host}/robot/send?access_token=a1b2c3d4e5f6`);
      await type('signing secret', 'SEC1');
      await dialog()
        .filter({ hasText: `Send 2 messages to ${host}?` })
        .waitFor();
      await workbench.screenshot('send asks');
      await dialog().getByRole('button', { name: 'Cancel' }).click();

      await panel.press('Send Test Message');
      await dialog().waitFor();
      assert.deepEqual(posts, []);
      await dialog().getByRole('button', { name: 'Send', exact: true }).click();
      await workbench.isNotified('Sent 2 messages');
      assert.deepEqual(
        posts.map(({ body }) => body.markdown.text),
        ['**One**', 'Two'],
      );
      assert.match(posts[0].url, /access_token=a1b2c3d4e5f6&timestamp=\d+&sign=/);
    });

    it('is not named by its secret when it refuses', async () => {
      answer = { errcode: 300001, errmsg: 'token a1b2c3d4e5f6 is not exist' };
      await panel.press('Send Test Message');
      await dialog().getByRole('button', { name: 'Send', exact: true }).click();
      const refusal = dialog().filter({ hasText: /Message 1 was refused.*300001/ });
      assert.doesNotMatch(await refusal.innerText(), /a1b2c3d4e5f6|SEC1/);
      await workbench.screenshot('send refused');
      await refusal.getByRole('button', { name: 'OK' }).click();
    });

    it('is asked for again once it is forgotten', async () => {
      await workbench.command('Chat Markdown: Forget Test Addresses');
      await workbench.isNotified('No test address is stored');
      await workbench.command('Chat Markdown: Send Test Message');
      await workbench.page.locator('.quick-input-message', { hasText: 'webhook address' }).waitFor();
    });
  });
});
