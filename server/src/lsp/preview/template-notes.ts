// What stands above a template's preview. client/webview/controls.ts reads the buttons' names.
import { markup, note, section, type Say, type Section } from '../../engine/service';
import { fullNote } from '../../inputs/templates/sampled';
import type { Subject } from './subject';

export function templateNotes({ document, sampled, lacksSamples }: Subject, say: Say): Section[] {
  const { error } = sampled ?? {};
  const warning = sampled && fullNote({ ...sampled, error: undefined }, document.text.getText(), say);
  const sections = warning ? [note(warning, 'warning')] : [];
  if (error) {
    const line = document.text.positionAt(error.start).line + 1;
    const label = say(`Line ${line}`, `第 ${line} 行`);
    sections.unshift(
      section(
        markup`<p class="note error"><button name="reveal" value="${error.start}"><u>${label}</u> ${error.message} <code>${error.rule ?? 'template-error'}</code></button></p>`,
      ),
    );
  }
  if (lacksSamples) {
    const why = say(
      'With sample values, you see the messages that this template makes.',
      '有了示例值，就能看到这个模板生成的消息。',
    );
    sections.push(
      section(
        markup`<p class="note offer">${why} <button name="createSample">${say('Create Sample Values', '创建示例值')}</button></p>`,
      ),
    );
  }
  return sections;
}
