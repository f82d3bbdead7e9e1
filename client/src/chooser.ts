// The lists behind the status bar. Each gives the change to a file's choice.
import { type QuickPickItem, QuickPickItemKind, window } from 'vscode';
import { isChosen, PARSE_MODES, SENDER_IDS, senderName, targetGroups } from '../../server/src/protocol';
import type { Choice, Kind, Overview, SenderId } from '../../server/src/protocol';
import { say } from './locale';

export const KINDS: Record<Kind, { label: string; effect: string }> = {
  reply: {
    label: say('Reply', '回复'),
    effect: say('Sent to a chat, so everything is checked', '要发到聊天中，检查全部规则'),
  },
  document: {
    label: say('Document', '文档'),
    effect: say('Ordinary Markdown, checked for structure and markers', '普通 Markdown，只检查结构和标记'),
  },
  prompt: {
    label: say('Prompt', '提示词'),
    effect: say('Checked like a document, but never fixed on save', '检查方式同文档，但保存时不自动修复'),
  },
};

const SENDERS: Partial<Record<SenderId, string>> = {
  chatmd: say('Converts the Markdown and splits it', '转换 Markdown 格式并分条'),
  direct: say('Posts the text as it is', '按原样发送文本'),
};
const ALERTING = say('Fills in the template and posts it as it is', '填充模板后按原样发送');

/** A row changes the choice, or opens another list that does. */
type Row = QuickPickItem & { change?: Choice; next?: () => Promise<Choice | undefined> };

const heading = (label: string): Row => ({ label, kind: QuickPickItemKind.Separator });

const option = (isCurrent: boolean, label: string, description: string, change: Choice): Row => ({
  label: `$(${isCurrent ? 'check' : 'blank'}) ${label}`,
  description,
  change,
});

async function pick(rows: (Row | false)[], title?: string): Promise<Choice | undefined> {
  const placeHolder = say('For this file, in this editor only', '仅对此编辑器中的这个文件生效');
  const picked = await window.showQuickPick(
    rows.filter((row) => row !== false),
    { title, placeHolder, matchOnDescription: true },
  );
  return picked?.change ?? picked?.next?.();
}

export function pickTargetOrKind(overview: Overview, chosen: Choice): Promise<Choice | undefined> {
  const { kind, target, sender, parseMode } = overview;
  const reset = {
    label: `$(discard) ${say('Use the configured settings', '恢复为配置中的设置')}`,
    change: Object.fromEntries(Object.keys(chosen).map((key) => [key, undefined])),
  };
  const ofText = [
    heading(say('Kind', '文件类型')),
    ...Object.entries(KINDS).map(([id, { label, effect }]) => option(id === kind, label, effect, { kind: id as Kind })),
    heading(say('Sender', '发送方')),
    {
      label: `$(send) ${say('Sender…', '发送方…')}`,
      description: [senderName(sender, say), parseMode].filter(Boolean).join(' · '),
      next: () => pickSender(overview),
    },
  ];
  // A document is sent nowhere, so whoever picks a platform for one means it as a reply.
  const asReply: Choice = kind === 'document' && !chosen.kind ? { kind: 'reply' } : {};
  // The targets come last, since they would push the rest out of view.
  return pick([
    isChosen(chosen) && reset,
    ...(kind === 'log' ? [] : ofText),
    ...targetGroups(say).flatMap((platform) => [
      heading(platform.name),
      ...platform.targets.map(({ id, name, use }) =>
        option(id === target, name, `${id} · ${use}`, { ...asReply, target: id }),
      ),
    ]),
  ]);
}

export function pickSender({ sender, parseMode }: Overview, title?: string): Promise<Choice | undefined> {
  const modes = PARSE_MODES.map((mode) =>
    option(mode === parseMode, mode, mode === 'none' ? say('Plain text', '纯文本') : '', { parseMode: mode }),
  );
  return pick(
    [
      heading(say('Sender', '发送方')),
      ...SENDER_IDS.map((id) => option(id === sender, senderName(id, say), SENDERS[id] ?? ALERTING, { sender: id })),
      ...(parseMode ? [heading('Telegram parse_mode'), ...modes] : []),
    ],
    title,
  );
}
