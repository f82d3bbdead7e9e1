// Turns clicks and keys into requests to the extension.
import type { FromPage } from '../src/preview/channel';
import type { SourceMap } from './scrolling';

const COPIED_MS = 1200;

const allMessages = () => [...document.querySelectorAll<HTMLElement>('.message')];

const closeTargetList = () => document.getElementById('compared')?.removeAttribute('open');

let lastPressed: HTMLButtonElement | undefined;

/** For when the text is on the clipboard. */
export function showCopied(): void {
  const button = lastPressed;
  button?.classList.add('done');
  setTimeout(() => button?.classList.remove('done'), COPIED_MS);
}

export function listenToControls(send: (message: FromPage) => void, sourceMap: () => SourceMap): void {
  function reveal(target: Element, words?: string): void {
    const block = sourceMap().blockOf(target);
    if (block) send({ type: 'reveal', start: block.start, end: block.end, words });
  }

  function press(button: HTMLButtonElement): void {
    const { name, value, dataset } = button;
    lastPressed = button;
    if (dataset.copy === 'text' || dataset.copy === 'payload') {
      const index = allMessages().findIndex((message) => message.contains(button));
      send({ type: 'copy', index, copy: dataset.copy });
    } else if (name === 'reveal') send({ type: 'reveal', start: Number(value) });
    else if (button.hasAttribute('aria-pressed')) send({ type: 'options', options: { [name]: value } });
    else send({ type: 'press', name, value });
  }

  // Capturing comes before the editor's own listener, which opens every link in the browser.
  document.addEventListener(
    'click',
    (event) => {
      const { target } = event;
      if (!(target instanceof Element)) return;
      if (!target.closest('#compared')) closeTargetList();
      const button = target.closest('button');
      const link = target.closest<HTMLAnchorElement>('a[data-entry], a.image[href]:not(:has(img))');
      const { run, offset = '' } = target.closest<HTMLElement>('[data-run]')?.dataset ?? {};
      if (button) {
        press(button);
      } else if (run) {
        event.preventDefault();
        send({ type: 'press', name: run, value: offset });
      } else if (link) {
        event.preventDefault();
        event.stopPropagation();
        const { entry } = link.dataset;
        link.closest('details.summary')?.removeAttribute('open');
        send(entry ? { type: 'jump', index: Number(entry) } : { type: 'image', address: link.href });
      } else if (
        target.closest('.blocks, .message .bubble') &&
        !target.closest('a[href]') &&
        getSelection()?.isCollapsed
      ) {
        // Between two blocks, the caret lands in the nearer one.
        const caret = getSelection()?.anchorNode?.parentElement;
        reveal(caret && target.contains(caret) ? caret : target, clickedWords());
      }
    },
    { capture: true },
  );

  document.addEventListener('change', ({ target }) => {
    if (target instanceof HTMLSelectElement) {
      const change = { [target.name]: target.value };
      send('choice' in target.dataset ? { type: 'choose', choice: change } : { type: 'options', options: change });
    }
    if (!(target instanceof HTMLInputElement)) return;
    if (target.name === 'compared') send({ type: 'compare', target: target.value, isShown: target.checked });
    else send({ type: 'options', options: { [target.name]: target.checked } });
  });

  document.addEventListener('keydown', ({ key, target, altKey, ctrlKey, metaKey, shiftKey }) => {
    if (altKey || ctrlKey || metaKey || shiftKey || !(target instanceof Element) || target.matches('select')) return;
    if (key === 'Escape') closeTargetList();
    if (key === 'ArrowLeft') document.getElementById('previous')?.click();
    if (key === 'ArrowRight') document.getElementById('next')?.click();
    if (key === 'n' || key === 'p') focusMessage(target, key === 'n' ? 1 : -1);
    if (key !== 'Enter' || target.matches('button, a, input, summary')) return;
    if (target.matches('[tabindex]') && target.closest('main')) reveal(target);
    else send({ type: 'reveal', start: sourceMap().topOffset() });
  });
}

/** A click leaves the caret in the text. Its line places it within a long list or table. */
function clickedWords(): string | undefined {
  const { anchorNode, anchorOffset = 0 } = getSelection() ?? {};
  if (!(anchorNode instanceof Text)) return undefined;
  const line = anchorNode.data.slice(anchorNode.data.slice(0, anchorOffset).lastIndexOf('\n') + 1);
  return /[\p{L}\p{N}].{0,30}/u.exec(line)?.[0].replaceAll('\u00A0', ' ').trimEnd();
}

function focusMessage(from: Element, by: 1 | -1): void {
  const messages = allMessages();
  const current = messages.findIndex((message) => message.contains(from));
  const next =
    current < 0 ? messages.find((message) => message.getBoundingClientRect().bottom > 0) : messages[current + by];
  next?.focus({ preventScroll: true });
  next?.scrollIntoView({ block: 'start' });
}
