import { css } from './css';

/** Two runs, pair by pair. Where two columns would be too narrow to read, the new reply stands above the old. */
export const RUNS = css`
  html main:has(> .runs) {
    max-width: 1240px;
  }
  .worse {
    --tone: var(--error);
  }
  .better {
    --tone: color-mix(in srgb, #1a9a48 70%, var(--text));
  }
  .reason {
    padding: 0 7px;
    border-radius: 9px;
    background: color-mix(in srgb, var(--tone) 12%, transparent);
    color: var(--tone);
    font-size: 12px;
  }
  .runs .troubles a {
    row-gap: 3px;
    text-decoration: none;
  }
  main > .pair {
    margin-top: 28px;
  }
  .pair > header {
    position: sticky;
    top: 0;
    z-index: 2;
    display: flex;
    align-items: center;
    height: 40px;
    border-top: 1px solid var(--line);
    background: var(--page);
    white-space: nowrap;
  }
  .pair > header h2 {
    flex: 1;
    margin: 0;
    overflow: hidden;
    font-size: 14px;
    text-overflow: ellipsis;
  }
  .pair > header span {
    color: var(--tone);
  }
  .pair nav a {
    padding: 10px 0 10px 14px;
    font-size: 13px;
  }
  .pair > p {
    display: flex;
    flex-wrap: wrap;
    gap: 4px 6px;
    margin: 0 0 10px;
  }
  .sides {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 1fr));
    align-items: start;
    gap: 10px;
    margin-top: 10px;
  }
  .sides > .column > summary {
    position: sticky;
    top: 40px;
    z-index: 1;
    margin: 0 -10px;
    padding: 6px 10px;
    border-radius: 7px;
    background: var(--page);
  }
  .sides > .column > summary small {
    float: right;
    margin: 2px 0 0 8px;
    color: var(--faint);
    font-size: 12px;
  }
  @media (max-width: 620px) {
    .sides {
      grid-template-columns: minmax(0, 1fr);
    }
    .sides > .new {
      order: -1;
    }
  }
`;
