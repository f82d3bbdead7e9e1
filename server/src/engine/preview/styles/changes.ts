import { css } from './css';

/** The raw text with its changes. */
export const CHANGES = css`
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
