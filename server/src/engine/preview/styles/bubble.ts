import { css } from './css';

/** The Markdown inside a bubble. */
export const BUBBLE = css`
  .bubble {
    width: var(--bubble-width, fit-content);
    max-width: 100%;
    padding: calc(0.75 * var(--inset, 12px)) var(--inset, 12px);
    border: 1px solid var(--frame, var(--edge));
    border-radius: var(--corners, 2px 10px 10px);
    background: var(--bubble);
  }
  .bubble :is(p, ul, ol, pre, table, blockquote, hr) {
    margin: 8px 0;
  }
  .bubble :is(h1, h2, h3, h4, h5, h6) {
    margin: 12px 0 6px;
    font-size: 1em;
    font-weight: 600;
    line-height: 1.4;
  }
  .bubble h1 {
    font-size: 1.45em;
  }
  .bubble h2 {
    font-size: 1.28em;
  }
  .bubble h3 {
    font-size: 1.12em;
  }
  .bubble .blocks > :first-child > :first-child {
    margin-top: 0;
  }
  .bubble .blocks > :last-child > :last-child {
    margin-bottom: 0;
  }
  .bubble :is(ul, ol) {
    padding-left: 1.6em;
  }
  .bubble li > :is(ul, ol, p) {
    margin: 2px 0;
  }
  .bubble .item > * {
    margin: 0;
  }
  .bubble .typed {
    margin-left: -1.6em;
    list-style: none;
  }
  .bubble .typed .typed {
    text-indent: 1em;
  }
  .bubble .typed .typed .typed {
    text-indent: 2em;
  }
  .lines {
    white-space: pre-wrap;
    line-height: 1.45;
  }
  .bubble .lines :is(h1, h2, h3, ul, ol, pre, blockquote) {
    margin: 2px 0;
  }
  .bubble .lines pre code {
    white-space: pre-wrap;
  }
  .lines small {
    display: block;
    color: var(--faint);
  }
  .spoiler:not(:hover) {
    background: var(--faint);
    color: transparent;
  }
  .bubble mark {
    background: color-mix(in srgb, gold 45%, transparent);
    color: inherit;
  }
  .bubble :is(.row + *, * + .row) {
    margin-top: 4px;
  }
  .row > .mention + .mention {
    margin-left: 4px;
  }
  .bubble .button {
    display: inline-block;
    margin-right: 6px;
    padding: 2px 12px;
    border: 1px solid var(--line);
    border-radius: 6px;
    color: var(--accent);
  }
  .mention {
    padding: 0 2px;
    border-radius: 3px;
    outline: 1px solid var(--edge);
    background: color-mix(in srgb, var(--accent) 13%, transparent);
    color: var(--accent);
  }
  .bubble blockquote {
    padding: 0 0 0 10px;
    border-left: 3px solid var(--line);
    background: none;
    color: var(--faint);
  }
  .bubble hr {
    min-width: 8em;
    border: 0;
    border-top: 1px solid var(--line);
  }
  .bubble pre {
    padding: 8px 10px;
    overflow-x: auto;
    border-radius: 6px;
    background: var(--wash);
  }
  .bubble pre code {
    padding: 0;
    background: none;
  }
  main table {
    display: block;
    overflow-x: auto;
    border-collapse: collapse;
    overflow-wrap: normal;
  }
  main :is(th, td) {
    padding: 3px 10px;
    border: 1px solid var(--line);
    vertical-align: top;
  }
  main th {
    background: var(--wash);
    font-weight: 600;
  }
  main th:not([align]) {
    text-align: left;
  }
  main a[href] {
    color: var(--accent);
    text-decoration: none;
  }
  main a[href]:hover {
    text-decoration: underline;
  }
  main .bubble a:not([href]) {
    color: inherit;
    text-decoration: underline dashed var(--faint);
    cursor: not-allowed;
  }
  main .bubble a:not([href], .image)::after {
    content: ' ⊘';
    color: var(--faint);
  }
  .bubble font {
    -webkit-text-fill-color: oklch(from currentColor clamp(var(--darkest-ink), l, var(--lightest-ink)) c h);
  }
  .bubble .image {
    display: inline-block;
    padding: 10px 14px;
    border: 1px dashed var(--line);
    border-radius: 6px;
    font-size: 12px;
  }
  .tag {
    display: inline-block;
    padding: 1px 4px;
    border: 1px solid var(--edge);
    border-radius: 4px;
    background: color-mix(in srgb, var(--accent) 13%, transparent);
    color: var(--accent);
    font: 0.88em var(--mono);
  }
  .undrawn {
    background: color-mix(in srgb, var(--warning) 13%, transparent);
    text-decoration: underline dotted var(--warning);
  }
  .bubble hr.undrawn {
    border-top: 2px dotted var(--warning);
  }
  .lost-break::before {
    content: '↵';
    color: var(--warning);
  }
`;
