// A comparison in words, for the terminal and the page alike.
import { figure, type Say } from '../../engine/service';
import type { Comparison, Reason } from './comparison';
import type { Pair } from './pairing';

/** Such as "200 replies compared: 3 worse, 1 better, 196 the same". */
export function comparisonHeadline({ paired, worse, better }: Comparison, say: Say): string {
  if (paired === 0) return say('No replies could be paired', '没有可以配对的回复');
  const [all, down, up] = [figure(paired), figure(worse.length), figure(better.length)];
  const same = figure(paired - worse.length - better.length);
  return say(
    `${all} ${paired === 1 ? 'reply' : 'replies'} compared: ${down} worse, ${up} better, ${same} the same`,
    `对比了 ${all} 条回复：${down} 条变差，${up} 条变好，${same} 条持平`,
  );
}

/** Nothing when every reply found its partner. */
export function unpairedNote({ unpaired }: Comparison, names: Pair<string>, say: Say): string | undefined {
  const counts = (['old', 'new'] as const)
    .filter((run) => unpaired[run].length > 0)
    .map((run) => [figure(unpaired[run].length), names[run]] as const)
    .map(([count, name]) => say(`${count} in ${name}`, `${name} 中 ${count} 条`));
  if (counts.length === 0) return undefined;
  return say(
    `Replies with no partner: ${counts.join(', ')}. Replies are paired by their id, or else by their question.`,
    `未能配对的回复：${counts.join('，')}。回复按 ID 配对，没有相同 ID 时按问题配对。`,
  );
}

export function reasonText(reason: Reason, say: Say): string {
  if (reason.kind === 'problem') {
    const { rule, isWorse } = reason;
    return isWorse ? say(`new problem: ${rule}`, `新问题：${rule}`) : say(`fixed: ${rule}`, `已解决：${rule}`);
  }
  if (reason.kind === 'silence')
    return reason.isWorse ? say('now sends nothing', '不再发送任何消息') : say('no longer empty', '不再是空回复');
  const change = `${figure(reason.old)} → ${figure(reason.new)}`;
  return reason.kind === 'cuts'
    ? say(`cuts by size: ${change}`, `超长切分：${change} 次`)
    : say(`messages: ${change}`, `消息数：${change}`);
}
