// The look of a conversation, in the panel and in an exported page. It is a string, since the engine reads no file.
import { COLOURS, css } from './colours';

const layout = css`
  * {
    box-sizing: border-box;
  }
  body {
    --mono: var(--vscode-editor-font-family, ui-monospace), Consolas, monospace;
    --wash: color-mix(in srgb, var(--text) 7%, transparent);
    margin: 0;
    padding: 0;
    background: var(--page);
    color: var(--text);
    font:
      14px/1.6 system-ui,
      'PingFang SC',
      'Microsoft YaHei',
      'Noto Sans CJK SC',
      sans-serif;
    overflow-wrap: anywhere;
  }
  main {
    max-width: 760px;
    margin: 0 auto;
    padding: 16px 12px 48px;
  }
  main > * {
    margin: 0 0 12px;
  }
  main code,
  main .source {
    font: 12.5px/1.6 var(--mono);
  }
  main code {
    padding: 1px 4px;
    border-radius: 4px;
    background: var(--wash);
    color: inherit;
  }
  .standalone button {
    display: none;
  }
`;

const messages = css`
  .message {
    position: relative;
    padding-left: 42px;
  }
  .message::before {
    content: '';
    position: absolute;
    top: 2px;
    left: 0;
    width: 34px;
    height: 34px;
    border-radius: 9px;
    background:
      radial-gradient(circle at 13px 17px, #1668dc 2px, transparent 2.6px),
      radial-gradient(circle at 21px 17px, #1668dc 2px, transparent 2.6px),
      radial-gradient(11px 8px at 17px 17px, #fff 94%, transparent), #1668dc;
  }
  .message > header,
  .message > footer,
  aside > b,
  .cut,
  .empty {
    color: var(--faint);
    font-size: 12px;
  }
  .message > header {
    display: flex;
    gap: 10px;
    margin-bottom: 3px;
    white-space: nowrap;
  }
  .message > header > b,
  aside > b {
    font-weight: 600;
  }
  .chat-list {
    overflow: hidden;
    text-overflow: ellipsis;
  }
  .message > footer {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    column-gap: 4px;
    margin-top: 3px;
  }
  .size {
    margin-right: 6px;
    font-variant-numeric: tabular-nums;
  }
  .size.over {
    --accent: var(--error);
    color: var(--error);
    font-weight: 600;
  }
  progress {
    appearance: none;
    width: 32px;
    height: 4px;
    margin-right: 6px;
    overflow: hidden;
    border: 0;
    border-radius: 2px;
    outline: 1px solid var(--edge);
    vertical-align: 2px;
  }
  progress,
  progress::-webkit-progress-bar {
    background: color-mix(in srgb, var(--text) 15%, transparent);
  }
  progress::-webkit-progress-value {
    min-width: 2px;
    background: var(--accent);
  }
  .cut {
    display: flex;
    align-items: center;
    gap: 10px;
    margin: 10px 0 0 -42px;
  }
  .cut::before,
  .cut::after {
    content: '';
    flex: 1;
    border-top: 1px solid var(--line);
  }
  .cut.size {
    color: var(--warning);
  }
  .cut.size::before,
  .cut.size::after {
    border-top: 1px dashed;
  }
  .empty {
    margin-top: 48px;
    text-align: center;
  }
`;

const bubble = css`
  .bubble {
    width: fit-content;
    max-width: 100%;
    padding: 9px 12px;
    border: 1px solid var(--edge);
    border-radius: 2px 10px 10px;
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
  }
  main th {
    background: var(--wash);
    font-weight: 600;
  }
  main th:not([align]) {
    text-align: left;
  }
  .bubble a {
    color: var(--accent);
    text-decoration: none;
  }
  .bubble a[href]:hover {
    text-decoration: underline;
  }
  .bubble .image {
    display: inline-block;
    padding: 10px 14px;
    border: 1px dashed var(--line);
    border-radius: 6px;
    font-size: 12px;
  }
  .tag {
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

const context = css`
  .note {
    padding: 6px 10px;
    border-left: 3px solid var(--line);
    border-radius: 0 6px 6px 0;
    outline: 1px solid var(--edge);
    background: var(--bubble);
    color: var(--faint);
    font-size: 12.5px;
    white-space: pre-line;
  }
  .note.warning {
    border-color: var(--warning);
    color: var(--text);
  }
  .note.error {
    border-color: var(--error);
    color: var(--text);
  }
  .note code {
    font-size: 11.5px;
    white-space: nowrap;
  }
  .problems .note,
  .prompt .note {
    margin: 0 0 4px;
  }
  .record {
    color: var(--faint);
    font-size: 12px;
    font-weight: 400;
    text-align: center;
  }
  .standalone .record {
    margin-top: 28px;
    padding-top: 12px;
    border-top: 1px solid var(--line);
  }
  aside > b {
    display: block;
    margin-bottom: 3px;
  }
  .asked {
    display: flex;
    flex-direction: column;
    align-items: flex-end;
    padding-left: 42px;
  }
  .asked .bubble {
    border-radius: 10px 2px 10px 10px;
    background: var(--asked);
    white-space: pre-wrap;
  }
  main > .asked .bubble {
    max-height: 12em;
    overflow-y: auto;
  }
  .asked blockquote {
    margin-top: 0;
    border-color: var(--accent);
    font-size: 13px;
  }
  .asked .lost {
    border-color: var(--warning);
  }
  .inbound {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(220px, 1fr));
    gap: 12px;
  }
  .inbound .asked {
    padding: 0;
  }
  .summary h1 {
    margin: 8px 0 0;
    font-size: 20px;
  }
  .summary p {
    margin: 0 0 10px;
    color: var(--faint);
  }
  .summary table {
    margin-bottom: 24px;
    font-size: 13px;
  }
  .summary td:last-child {
    text-align: right;
  }
  .summary .warning {
    color: var(--warning);
  }
  .summary .error {
    color: var(--error);
  }
`;

const changes = css`
  .source {
    padding: 10px 12px;
    border: 1px solid var(--edge);
    border-radius: 8px;
    background: var(--bubble);
    white-space: pre-wrap;
  }
  :is(.source, .legend) :is(del, ins) {
    border-radius: 2px;
    outline: 1px dashed var(--edge);
  }
  :is(.source, .legend) del {
    background: var(--removed);
    text-decoration-color: var(--error);
  }
  :is(.source, .legend) ins {
    outline-style: solid;
    background: var(--added);
    text-decoration: none;
  }
  .whole > * {
    display: inline-block;
    width: 100%;
    vertical-align: bottom;
  }
  .split {
    margin: 0 4px;
    padding: 1px 8px;
    border: 1px solid;
    border-radius: 10px;
    color: var(--accent);
    font:
      11px system-ui,
      sans-serif;
    white-space: nowrap;
  }
  .legend {
    display: flex;
    flex-wrap: wrap;
    gap: 2px 12px;
  }
  .legend :is(del, ins) {
    padding: 0 4px;
    color: var(--text);
  }
`;

export const STYLESHEET = [COLOURS, layout, messages, bubble, context, changes].join('').replace(/\n\s*/g, ' ');
