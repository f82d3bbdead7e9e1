import { isUtf8 } from 'node:buffer';
import { readFile } from 'node:fs/promises';
import { markup, section, speaker, type Section } from '../../engine/service';
import type { OpenDocument } from '../open-document';

const verdicts = new WeakMap<OpenDocument, Promise<boolean>>();

/** An editor reads a GBK file as UTF-8, with U+FFFD for what is none. A model may also have written that character. */
async function isGarbled(document: OpenDocument): Promise<boolean> {
  const { path, text } = document;
  if (path === undefined || !text.getText().includes('\uFFFD')) return false;
  const verdict =
    verdicts.get(document) ??
    readFile(path).then(
      (bytes) => !isUtf8(bytes),
      () => false,
    );
  verdicts.set(document, verdict);
  return verdict;
}

/** A warning with its remedy, if the editor has opened the file in the wrong encoding. */
export async function encodingNotes(document: OpenDocument): Promise<Section[]> {
  if (!(await isGarbled(document))) return [];
  const say = speaker(document.settings.locale);
  const why = say(
    `${document.name} is not UTF-8, so its text is garbled. Reopen it in its own encoding. Chinese Excel saves CSV as GBK.`,
    `${document.name} 不是 UTF-8 编码，因此显示为乱码。请按它的实际编码重新打开。中文版 Excel 保存的 CSV 是 GBK 编码。`,
  );
  const action = say('Reopen with Encoding…', '通过编码重新打开…');
  return [section(markup`<p class="note warning offer">${why} <button name="reopen">${action}</button></p>`)];
}
