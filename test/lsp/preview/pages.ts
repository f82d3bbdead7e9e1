import { Pages } from '../../../client/webview/page';

export const wordsOf = (html) => html.replace(/<[^>]*>/g, '');
export const blocksOf = (page) => page.sections.flatMap(({ blocks }) => blocks);

/** An answer of the server as the panel reads it, with its visible `words`. */
export function pageOf(preview) {
  const page = new Pages().decode(preview);
  const words = page.sections
    .map(({ html, blocks }) => wordsOf(html + blocks.map((block) => block.html).join('')))
    .join('\n');
  return { ...preview, ...page, words };
}

export async function previewOf(document, params?) {
  let preview;
  do preview = await document.askOwn('preview', params);
  while (preview.isCounting);
  return pageOf(preview);
}

export const exchange = (question, answer) => [
  { role: 'user', content: question },
  { role: 'assistant', content: answer },
];
export const lines = (...records) => records.map((record) => JSON.stringify(record)).join('\n');
