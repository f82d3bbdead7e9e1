// The panel's script. The server makes all the HTML; this puts it on the page and reports what the user does.
import type { FromPage, Saved, ToPage } from '../src/preview/channel';
import { listenToControls, showCopied } from './controls';
import { loadImages } from './images';
import './listen.css';
import { Pages } from './page';
import './panel.css';
import { morph, patchPage } from './patch';
import { SourceMap } from './scrolling';

interface State {
  saved?: Saved;
  scrollY?: number;
}

declare function acquireVsCodeApi(): {
  postMessage(message: FromPage): void;
  getState(): State | undefined;
  setState(state: State): void;
};

const NEAR_END = 40;

const editor = acquireVsCodeApi();
const state = editor.getState() ?? {};
const toolbar = document.body.appendChild(document.createElement('nav'));
const main = document.body.appendChild(document.createElement('main'));
const pages = new Pages();
let sourceMap = new SourceMap([], toolbar);
let isFirstPage = true;
let wasLive = false;

/** The position is noted at once, so that the scroll event that follows is not taken for the user's. */
function moveTo(position: number): void {
  scrollTo(scrollX, position);
  settle();
}

function settle(): void {
  state.scrollY = scrollY;
  editor.setState(state);
}

const subjectOf = ({ source, index }: Partial<Saved> = {}) =>
  JSON.stringify([source?.uri, Boolean(source?.selection), index]);
const layoutOf = ({ options }: Partial<Saved> = {}) =>
  JSON.stringify([options?.view, options?.width, options?.samples]);

function show({ preview, saved, top, imageOrigins }: Extract<ToPage, { type: 'show' }>): void {
  const isOtherFile = saved.source?.uri !== state.saved?.source?.uri;
  const isOtherSubject = subjectOf(saved) !== subjectOf(state.saved);
  const isOtherLayout = layoutOf(saved) !== layoutOf(state.saved);
  const offset = isOtherSubject ? top : isOtherLayout ? sourceMap.topOffset() : undefined;
  const wasAtEnd = scrollY + innerHeight >= document.documentElement.scrollHeight - NEAR_END;
  const page = pages.decode(preview);
  state.saved = saved;

  morph(toolbar, page.toolbar);
  main.lang = toolbar.lang;
  main.className = saved.options.width;
  sourceMap = new SourceMap(patchPage(main, page), toolbar);
  loadImages(main, (origin) => saved.options.images || imageOrigins.includes(origin));
  // A log's summary greets the user at its first entry, and gives way once they go to another.
  const isGreeting = (isFirstPage || isOtherFile) && !saved.index;
  if (isFirstPage || isOtherSubject) document.querySelector('details.summary')?.toggleAttribute('open', isGreeting);

  if (preview.isLive && (wasAtEnd || !wasLive)) moveTo(document.documentElement.scrollHeight);
  else if (offset !== undefined) moveTo(sourceMap.positionOf(offset));
  else if (isFirstPage) moveTo(state.scrollY ?? 0);
  else settle();
  isFirstPage = false;
  wasLive = preview.isLive === true;
}

function say(text: string): void {
  morph(toolbar, '<nav></nav>');
  main.replaceChildren(Object.assign(document.createElement('p'), { className: 'empty', textContent: text }));
  sourceMap = new SourceMap([], toolbar);
}

addEventListener('message', ({ data: message }: MessageEvent<ToPage>) => {
  if (message.type === 'show') show(message);
  else if (message.type === 'say') say(message.text);
  else if (message.type === 'copied') showCopied();
  else moveTo(sourceMap.positionOf(message.offset));
});

addEventListener('scroll', () => {
  if (isFirstPage || scrollY === state.scrollY) return;
  settle();
  editor.postMessage({ type: 'scrolled', offset: sourceMap.topOffset() });
});

// The names of compared targets stay in view, just under the toolbar.
new ResizeObserver(() => main.style.setProperty('--toolbar', `${toolbar.offsetHeight}px`)).observe(toolbar);

listenToControls(
  (message) => editor.postMessage(message),
  () => sourceMap,
);
editor.postMessage({ type: 'ready' });
