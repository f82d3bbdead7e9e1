import { css } from './css';

/** Questions, remarks and the summary of an exported page. */
export const CONTEXT = css`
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
    grid-template-columns: repeat(auto-fit, minmax(200px, 1fr));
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
