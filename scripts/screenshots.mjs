// Takes the pictures in docs/images again, from examples/ in a real editor.
// Run `npm run build` first. It needs what `npm run test:editor` needs, prometheus-alertmanager, and ImageMagick.
import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { startAlertmanager } from '../test/alertmanager/alertmanager.mjs';
import { previewIn } from '../test/editor/support/preview.mjs';
import { ROOT } from '../test/editor/support/programs.mjs';
import { Workbench } from '../test/editor/support/workbench.mjs';

const IMAGES = join(ROOT, 'docs/images');
const WIDTH = 1100;

const alertmanagerConfig = (address) => `route:
  receiver: on-call
  group_wait: 1s
  group_by: [alertname]
  routes:
    - { receiver: database, matchers: [team=db] }

receivers:
  - name: on-call
    telegram_configs:
      - api_url: ${address}
        bot_token: '1:test'
        chat_id: 1
        message: |
          <b>{{ .GroupLabels.alertname }}</b>
          {{ range .Alerts }}
          <code>{{ .Labels.instance }}</code>
          {{ .Annotations.summary }}
          {{ end -}}

  - name: database
    telegram_configs:
      - api_url: ${address}
        bot_token: '1:test'
        chat_id: 2
        message: |
          **{{ .GroupLabels.alertname }}**<br>
          {{ .CommonAnnotations.summary }}
`;
const alert = (alertname, team, instance, summary) => ({
  labels: { alertname, team, instance },
  annotations: { summary },
});

const run = (replies) =>
  Object.entries(replies)
    .map(([id, [question, answer]]) => `${JSON.stringify({ id, question, answer })}\n`)
    .join('');
const REFUND = 'Your refund was approved today, and it will reach your card within five days.';
const OLD_RUN = {
  hours: ['When do you open?', 'We open at **9:00** every day.'],
  refund: ['Where is my refund?', `${REFUND}\n\nIs there anything else?`],
  sizes: [
    'Which sizes are left?',
    'We still have this jacket in S, M and XL, in both colours.\n---\nShall I reserve one?',
  ],
};
const NEW_RUN = {
  ...OLD_RUN,
  refund: [
    'Where is my refund?',
    `<think>Look up the order first.</think>\n\n${REFUND}\n\n[MSG]\n\nIs there anything else?`,
  ],
  sizes: ['Which sizes are left?', 'We still have S, M and XL. Shall I reserve one?'],
};

const workbench = await new Workbench().start({
  examples: true,
  files: { 'old.jsonl': run(OLD_RUN), 'new.jsonl': run(NEW_RUN) },
  open: 'reply.chat.md',
  deviceScaleFactor: 1.5,
  settings: {
    'breadcrumbs.enabled': false,
    'editor.minimap.enabled': false,
    'editor.fontSize': 13,
    'editor.wordWrap': 'on',
    'editor.cursorBlinking': 'solid',
    'editor.occurrencesHighlight': 'off',
    'workbench.activityBar.location': 'hidden',
    // The editor knows no Jinja without an extension for it.
    'files.associations': { '*.md.j2': 'markdown' },
  },
});
const { page } = workbench;
const preview = previewIn(workbench);

/** The editors and the status bar, or the part of them that `clip` names. */
async function shoot(name, clip = {}) {
  const { y } = await page.locator('.part.editor').boundingBox();
  await page.mouse.move(0, 0);
  await page.waitForTimeout(1000);
  const input = await page.screenshot({
    clip: { x: 0, y, width: WIDTH, height: page.viewportSize().height - y, ...clip },
  });
  execFileSync('convert', ['-', '-strip', '+dither', '-colors', '255', `PNG8:${join(IMAGES, name)}.png`], { input });
}

async function showAlone(name, height) {
  await page.setViewportSize({ width: WIDTH, height });
  await workbench.open(name);
  await workbench.command('View: Close Other Editors in Group');
  await page.locator('.squiggly-warning').first().waitFor();
}

mkdirSync(IMAGES, { recursive: true });
await workbench.command('View: Toggle Primary Side Bar Visibility');
await showAlone('handbook.md', 830);
await workbench.showQuickFixes('empty line');
await shoot('quick-fix', { width: 720, height: 318 });
await page.keyboard.press('Escape');

await showAlone('reply.chat.md', 830);
await preview.open();
await preview.press('Desktop width');
await preview.find('.bubble p', { hasText: 'Here is what' }).click();
await preview.cursorIs('Ln 3');
await workbench.hasHints(/message 3 of 3/);
await shoot('editor');

await preview.press('Phone width');
await preview.press('Compare');
await page.locator('.tab', { hasText: 'Preview' }).click();
await workbench.command('View: Toggle Maximize Editor Group');
await preview.find('#compared summary').click();
for (const target of ['wecom', 'slack', 'discord']) await preview.find(`#compared [value=${target}]`).uncheck();
await page.keyboard.press('Escape');
await preview.shows('.platform', /DingTalk/, /Feishu/, /Telegram/);
await shoot('compare');
await preview.press('Desktop width');
await preview.press('As sent');
await workbench.command('View: Toggle Maximize Editor Group');
await workbench.command('View: Focus First Editor Group');

await showAlone('shipping.md.j2', 830);
await preview.shows('.bubble', /Hello Sam/, /Questions/);
await shoot('template');

await showAlone('conversation.jsonl', 760);
await preview.press('Next (→)');
await preview.shows('.problems code', /glued-rule/);
await shoot('log');

await workbench.command('View: Close All Editors');
await page.setViewportSize({ width: WIDTH, height: 860 });
await workbench.compareRuns('old.jsonl', 'new.jsonl');
await preview.shows('.pair h2', /refund/, /sizes/);
await shoot('runs');

await workbench.command('View: Close All Editors');
await page.setViewportSize({ width: WIDTH, height: 740 });
await workbench.open('reply.chat.md');
await workbench.command('Chat Markdown: Listen for My Bot');
workbench.write('alertmanager.yml', alertmanagerConfig(await preview.find('#listening b').innerText()));
await showAlone('alertmanager.yml', 740);
const alertmanager = await startAlertmanager((name) => join(workbench.folder, name));
// It logs the refusal as an error.
alertmanager.failure.catch(() => undefined);
try {
  await alertmanager.fire([
    alert('DiskAlmostFull', 'web', 'web-1:9100', '/data is 93% full'),
    alert('DiskAlmostFull', 'web', 'web-2:9100', '/data is 91% full'),
  ]);
  await preview.find('.heard.accepted').waitFor();
  await alertmanager.fire([alert('ReplicaLag', 'db', 'db-2:9104', 'The replica is 40 s behind')]);
  await preview.find('.heard.refused').waitFor();
  await shoot('listen');
} finally {
  alertmanager.stop();
}

await workbench.stop();
