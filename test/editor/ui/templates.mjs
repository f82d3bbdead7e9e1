import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { previewIn } from '../support/preview.mjs';
import { ROOT } from '../support/programs.mjs';
import { eventually, useWorkbench } from '../support/workbench.mjs';

describe('an Alertmanager template in a folder with nothing else', () => {
  const name = 'alert.chat.md.tmpl';
  const workbench = useWorkbench({ files: { [name]: readFileSync(join(ROOT, 'examples', name), 'utf8') }, open: name });
  const preview = previewIn(workbench);
  const type = (text) => workbench.page.keyboard.insertText(text);

  it('is previewed with sample values after one click', async () => {
    await preview.open();
    await preview.shows('.offer button', /Create Sample Values/);
    await workbench.screenshot('template bare');
    await preview.press('Create Sample Values');
    await preview.shows('.bubble', /🔥 DiskAlmostFull[^]*Host: db-1:9100/);
    await workbench.page.locator('.tab.active', { hasText: 'alert.sample.json' }).waitFor();
    assert.deepEqual(Object.keys(JSON.parse(workbench.read('alert.sample.json')).$scenarios), [
      'firing',
      'resolved',
      'awkward',
      'many',
    ]);
    await workbench.screenshot('template firing');
  });

  it('follows unsaved edits to the sample', async () => {
    const lines = workbench.read('alert.sample.json').split('\n');
    const index = lines.findIndex((line, at) => line.includes('db-1:9100') && at > lines.indexOf('  "$scenarios": {'));
    await workbench.goTo(index + 1, lines[index].indexOf('db-1') + 1);
    await type('new-');
    await preview.shows('.bubble', /Host: new-db-1/);
    assert.doesNotMatch(workbench.read('alert.sample.json'), /new-db-1/);
  });

  it('shows the chosen scenario and block', async () => {
    await preview.find('#scenario').selectOption('resolved');
    await preview.shows('.bubble', /✅ DiskAlmostFull[^]*Lasted: 25m 0s/);
    await workbench.screenshot('template resolved');
    await preview.find('#definition').selectOption('ding.title');
    await preview.shows('.bubble', /^\[RESOLVED\] DiskAlmostFull/);
  });

  it('leads from an error in the preview to its place', async () => {
    await workbench.command('View: Focus First Editor Group');
    await workbench.open(name);
    await workbench.goTo(8, 9);
    await type('{{ $host }}');
    await workbench.goTo(1);
    await preview.shows('.note.error', /Line 8 The variable \$host is not declared here/);
    await workbench.page.locator('.squiggly-error').first().waitFor();
    await preview.find('.note.error button').click();
    await preview.cursorIs('Ln 8, Col 12');
    await workbench.screenshot('template error');
  });

  it('offers sample values as a quick fix too', async () => {
    workbench.write('hello.md.j2', 'Hello {{ name }}\n');
    await workbench.open('hello.md.j2');
    await preview.shows('.offer button', /Create Sample Values/);
    await workbench.page.keyboard.press('Control+.');
    await workbench.page.locator('.action-widget', { hasText: 'Create sample values in hello.sample.json' }).waitFor();
    await workbench.screenshot('template quick fix');
    await workbench.page.keyboard.press('Enter');
    await preview.shows('.bubble', /^Hello name/);
  });
});

describe('a template in Markdown that Grafana posts to Telegram', () => {
  const name = 'telegram.tmpl';
  const template = [
    '## {{ .Status | toUpper }}',
    '{{ range .Alerts -}}',
    '**{{ .Labels.alertname }}**<br>',
    '[Silence]({{ .SilenceURL }})',
    '{{ end }}',
  ];
  const workbench = useWorkbench({ files: { [name]: template.join('\n') }, open: name });
  const preview = previewIn(workbench);
  const squiggles = () => workbench.page.locator('.monaco-editor :is(.squiggly-error, .squiggly-warning)');

  /** Takes a quick fix on the text `on`, and waits until its line holds `result`. */
  async function take(title, line, on, result) {
    await workbench.goTo(line, workbench.read(name).split('\n')[line - 1].indexOf(on) + 2);
    const fix = workbench.page.locator('.action-widget .monaco-list-row.focused', { hasText: title });
    await eventually(async () => {
      await workbench.page.keyboard.press('Escape');
      await workbench.page.keyboard.press('Control+.');
      await fix.waitFor({ timeout: 4000 });
    });
    await workbench.screenshot(`telegram fix ${line} ${on}`);
    await workbench.page.keyboard.press('Enter');
    await workbench.page.locator('.view-line', { hasText: result }).waitFor();
    await workbench.save();
  }

  it('is refused, and the preview says whom it assumes', async () => {
    await preview.open();
    await preview.shows('#assumed', /^Grafana posts this to Telegram \(HTML\) as it is/);
    await preview.press('Create Sample Values');
    await preview.shows('.problems .note.error', /its HTML has no <br> tag/);
    await workbench.command('View: Focus First Editor Group');
    await workbench.open(name);
    await workbench.page.locator('.squiggly-error').first().waitFor();
    await workbench.screenshot('telegram refused');
  });

  it('becomes right through its quick fixes alone', async () => {
    await take('Write it for Telegram', 3, '<br>', /\*\*$/);
    await take('Write it for Telegram', 1, '##', '<b>{{ .Status');
    await take('Write it for Telegram', 3, '**', '<b>{{ .Labels');
    await take('Write it for Telegram', 4, '[', '<a href=');
    await take('Escape the value', 3, '{{', 'alertname | html');
    await take('Escape the value', 4, '{{', 'SilenceURL | html');
    await preview.shows('.bubble strong', /^FIRING$/, /^DiskAlmostFull$/);
    await preview.shows('.problems');
    await preview.find('#scenario').selectOption('awkward');
    await preview.shows('.bubble', /DiskAlmostFull <5% a_b/);
    await preview.shows('.problems');
    await workbench.screenshot('telegram right');
  });

  it('is left with only its length, when there are many alerts', async () => {
    await preview.find('#scenario').selectOption('many');
    await preview.shows('.problems .note.error', /Grafana cuts it at 4,096, after \d+ of its 100 items/);
    await eventually(async () => assert.equal(await squiggles().count(), 1));
    await workbench.screenshot('telegram many');
  });
});
