import { figure, note, speaker, type Analysis, type Plan, type Rendered, type Section } from '../../engine/service';

/** How many turns of a template's loop one message holds. */
export function fitNote(analysis: Analysis, origin: Rendered | undefined, plan: Plan | undefined): Section[] {
  const [first] = plan?.messages ?? [];
  const items = origin?.items ?? [];
  const beforeCut =
    first?.cause === 'size' && items.length > 0 ? items.filter(({ end }) => end <= first.end + 1).length : undefined;
  const count = analysis.post?.itemsThatFit() ?? beforeCut;
  if (count === undefined) return [];
  const say = speaker(analysis.settings.locale);
  const [fitting, all] = [figure(count), figure(items.length)];
  return [
    count < items.length
      ? note(
          say(`${fitting} of these ${all} items fit in one message.`, `这 ${all} 项中，一条消息能容纳 ${fitting} 项。`),
        )
      : note(
          say(`About ${fitting} items like these fit in one message.`, `一条消息大约能容纳 ${fitting} 个这样的条目。`),
        ),
  ];
}
