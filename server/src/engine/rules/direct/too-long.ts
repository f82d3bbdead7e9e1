import { problem, type Problem } from '../problem';
import { senderName } from '../../senders/names';
import { isOver, Post } from '../../senders/post';
import { platformName } from '../../targets';
import { closedUp, figure, speaker, type Say } from '../../text/locale';
import { sizeOf } from '../../text/units';
import { firstLineOf } from '../sent';

/** What becomes of a text that nothing splits. */
export function tooLong(post: Post): Problem[] {
  if (post.isTemplate) return tooLongWithoutValues(post);
  const { source, start, text, items, settings } = post;
  const say = speaker(settings.locale);
  const cut = post.cutOf();
  const { gauge, faults } = post.answerTo(post.posted);
  const fault = faults.find(({ kind, refused }) => kind === 'size' && (refused || isOver(gauge)));
  const fitting = cut === undefined && fault ? post.itemsThatFit() : undefined;
  const share =
    fitting === undefined
      ? ''
      : say(
          ` ${figure(fitting)} of its ${figure(items.length)} items fit.`,
          `${figure(items.length)} 项中只能容纳 ${figure(fitting)} 项。`,
        );
  const message = cut === undefined ? fault && fault.message + share : whatIsCut(post, cut, say);
  if (message === undefined) return [];
  // The loop is what a template's author can change.
  const place = items[0] ?? {
    start: start + (cut ?? Math.min(fault?.range?.start ?? 0, text.length - 1)),
    end: source.length,
  };
  const advice = items.length > 1 ? say(' Let the loop stop earlier.', '请让循环少输出几项。') : '';
  return [problem(firstLineOf(source, place), message + advice)];
}

/** A sketch is as short as its path can be, unless it strings several blocks together. */
function tooLongWithoutValues(post: Post): Problem[] {
  if (post.tags.some(({ role }) => role === 'define')) return [];
  const settings = { ...post.settings, tags: 'off' } as const;
  const prefix = speaker(settings.locale)('Even without its values: ', '即使不代入任何值：');
  return post
    .sketches()
    .flatMap((sketch) =>
      tooLong(new Post(sketch.text, 0, settings)).map((found) =>
        problem(sketch.toSource(found), prefix + found.message),
      ),
    )
    .slice(0, 1);
}

function whatIsCut(post: Post, cut: number, say: Say): string {
  const { start, text, items, route, settings } = post;
  const { cutsAt = 0, replacesSince } = route;
  const [sender, size] = [senderName(settings.sender, say), figure(sizeOf(text, 'codepoints'))];
  const kept = figure(items.filter(({ end }) => end <= start + cut).length);
  const after =
    items.length > 0
      ? say(`, after ${kept} of its ${figure(items.length)} items`, `，${figure(items.length)} 项中只保留 ${kept} 项`)
      : '';
  const refuses = (whole: string) =>
    post.answerTo(whole).faults.some(({ kind, refused }) => kind === 'syntax' && refused);
  const platform = platformName(settings.target, say);
  return [
    say(
      `This text is ${size} characters, and ${sender} cuts it at ${figure(cutsAt)}${after}.`,
      closedUp(`正文有 ${size} 字符，${sender} 会在 ${figure(cutsAt)} 处截断${after}。`),
    ),
    refuses(post.posted) &&
      !refuses(text) &&
      say(
        ` The cut leaves markup open, so ${platform} refuses the message.`,
        `截断后格式没有闭合，${platform} 会拒收这条消息。`,
      ),
    replacesSince &&
      say(
        ` From version ${replacesSince}, it is replaced by an error notice.`,
        `从 ${replacesSince} 版起，整条消息会被替换为错误提示。`,
      ),
  ]
    .filter(Boolean)
    .join('');
}
