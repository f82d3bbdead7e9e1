import { type TextDocument, ViewColumn, window, workspace } from 'vscode';
import { say } from '../locale';

const EXAMPLE = say(
  `---
chatmd:
  keep: [rule] # Send horizontal rules as they are.
---

The release went out at 14:05, and error rates have stayed flat since then.
---
Here is how each region did.

[MSG]

| Region | Requests | Errors |
| --- | --- | --- |
| East | 12,400 | 3 |
| West | 9,800 | 0 |

[MSG]

Shall I close the ticket?
`,
  `---
chatmd:
  keep: [rule] # 分隔线按原样发送。
---

新版本已于 14:05 发布，此后错误率一直保持平稳。
---
下面是各区域的情况。

[MSG]

| 区域 | 请求数 | 错误数 |
| --- | --- | --- |
| 华东 | 12,400 | 3 |
| 华北 | 9,800 | 0 |

[MSG]

需要我关闭这个工单吗？
`,
);

let example: TextDocument | undefined;

/** For the walkthrough: a reply to try things on, which needs no folder and leaves no file. */
export async function openExample(): Promise<void> {
  if (!example || example.isClosed)
    example = await workspace.openTextDocument({ language: 'chat-markdown', content: EXAMPLE });
  const shown = window.visibleTextEditors.find(({ document }) => document === example);
  const wouldHideWalkthrough = !window.activeTextEditor && window.tabGroups.activeTabGroup.activeTab !== undefined;
  const column = shown?.viewColumn ?? (wouldHideWalkthrough ? ViewColumn.Beside : ViewColumn.Active);
  await window.showTextDocument(example, column);
}
