// The look of a conversation, in the panel and in an exported page. It is a string, since the engine reads no file.
import { BUBBLE } from './bubble';
import { CHANGES } from './changes';
import { COLOURS } from './colours';
import { CONTEXT } from './context';
import { css } from './css';
import { MESSAGES } from './messages';
import { PLATFORMS } from './platforms';
import { RUNS } from './runs';
import { SUMMARY } from './summary';

const PAGE = css`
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
  main > *,
  .entry > div > * {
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

export const STYLESHEET = [COLOURS, PAGE, MESSAGES, BUBBLE, CONTEXT, SUMMARY, CHANGES, PLATFORMS, RUNS]
  .join('')
  .replace(/\n\s*/g, ' ');
