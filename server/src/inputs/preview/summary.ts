// The verdict that heads a log's preview and an exported page.
import {
  closedUp,
  columnChart,
  figure,
  markup,
  messageCount,
  platformName,
  sizeLabel,
  speaker,
} from '../../engine/service';
import type { Html, Say, Settings, View } from '../../engine/service';
import { fragmentsNote } from '../logs/fragments';
import type { Verdict } from '../logs/verdict';
import { titleOf, type Listed, type Review } from './review';
import { ruleList } from './rule-list';

/** Replies of this many messages or more share a column. */
const MANY_MESSAGES = 5;

export const anchorOf = (index: number): string => `entry-${index + 1}`;

const counted = (count: number, one: string, many = `${one}s`) => `${figure(count)} ${count === 1 ? one : many}`;

/** `total` is the number of entries in the log, which `review` may not have reached yet. */
export function logSummary(review: Review, settings: Settings, total = review.entries, view: View = 'sent'): Html {
  const say = speaker(settings.locale);
  const { verdict, entries } = review;
  const [done, all] = [figure(entries), figure(total)];
  const progress =
    entries < total &&
    markup`<small class="counting"><progress max="${total}" value="${entries}"></progress>${say(`Checked ${done} of ${all}…`, `已检查 ${done} / ${all}…`)}</small>`;
  return markup`<details class="summary" open>
    <summary><b>${headline(review, verdict, say)}</b>${progress}</summary>
    <p><small>${whatIsShown(verdict, review, settings, view)}</small></p>
    ${review.fragments > 0 && markup`<p class="warning">${fragmentsNote(review.fragments, say)}</p>`}
    ${verdict.sizes && [figures(verdict, verdict.sizes, settings), charts(verdict, say)]}
    ${entryList(say('With problems', '有问题的'), verdict.troubles, review.troubled, settings)}
    ${entryList(say('Without a reply', '没有回复的记录'), review.unread, verdict.recordsWithoutReply, settings)}
    ${ruleList(verdict.rules, say, true)}
  </details>`;
}

export function replySummary(review: Review, settings: Settings, view: View): Html {
  const { verdict } = review;
  const rules = ruleList(verdict.rules, speaker(settings.locale), false);
  return markup`<header class="summary"><p>${whatIsShown(verdict, review, settings, view)}</p>${rules}</header>`;
}

/** What the log holds, and then how many entries are in the list of problems. */
function headline({ inbound, lostQuotes, troubled }: Review, verdict: Verdict, say: Say): string {
  const { replies, emptyReplies, recordsWithoutReply: unread, brokenRecords } = verdict;
  const lost =
    lostQuotes > 0 ? say(` (${counted(lostQuotes, 'lost quote')})`, `（${figure(lostQuotes)} 处引用丢失）`) : '';
  const contents = [
    (replies > 0 || inbound === 0) && say(counted(replies, 'reply', 'replies'), `${figure(replies)} 条回复`),
    emptyReplies > 0 && say(counted(emptyReplies, 'empty reply', 'empty replies'), `${figure(emptyReplies)} 条空回复`),
    unread > 0 && say(`${counted(unread, 'record')} without a reply`, `${figure(unread)} 条没有回复的记录`),
    inbound > 0 && say(counted(inbound, 'inbound message'), `${figure(inbound)} 条收到的消息`) + lost,
    brokenRecords > 0 && say(counted(brokenRecords, 'broken record'), `${figure(brokenRecords)} 条损坏的记录`),
  ].filter(Boolean);
  const [all, count] = [contents.join(say(', ', '、')), figure(troubled)];
  return say(`${all}${contents.length > 1 ? ':' : ','} ${count} with problems`, `${all}，其中 ${count} 条有问题`);
}

function whatIsShown({ messages }: Verdict, { targets }: Review, { locale, target }: Settings, view: View): string {
  const say = speaker(locale);
  const labels = new Set([...targets].map((each) => platformName(each ?? target, say)));
  const label = [...labels].join(say(', ', '、')) || platformName(target, say);
  const shownAs = {
    sent: say(`as sent to ${label}`, closedUp(`按发送到 ${label} 的内容显示`)),
    written: say(`as written, before it is converted for ${label}`, closedUp(`按原文显示，未针对 ${label} 转换`)),
    changes: say(`what is changed for ${label}`, closedUp(`显示针对 ${label} 所做的改写`)),
  }[view];
  return `${messageCount(messages, say)} · ${shownAs}`;
}

function figures(verdict: Verdict, sizes: NonNullable<Verdict['sizes']>, settings: Settings): Html {
  const say = speaker(settings.locale);
  const share = (count: number) => `${figure(count)} (${Math.round((100 * count) / verdict.replies)}%)`;
  const item = (name: string, value: string) => markup`<div><dt>${name}</dt><dd>${value}</dd></div>`;
  return markup`<dl class="figures">
    ${item(say('Use a marker', '使用了标记'), share(verdict.repliesWithMarker))}
    ${item(say('Cut by size', '因超长被切分'), share(verdict.repliesCut))}
    ${item(say('Largest message', '最大的消息'), sizeLabel(sizes.largest, settings))}
  </dl>`;
}

function charts({ messagesPerReply, sizes }: Verdict, say: Say): Html {
  const perReply = Array.from({ length: MANY_MESSAGES + 1 }, (_, column) => ({
    label: column === MANY_MESSAGES ? `${column}+` : String(column),
    count: messagesPerReply
      .filter(({ messages }) => Math.min(messages, MANY_MESSAGES) === column)
      .reduce((sum, { replies }) => sum + replies, 0),
  })).filter(({ count }, column) => column > 0 || count > 0);
  const tenths = sizes?.tenths?.map((count, tenth) => ({ label: String(10 * (tenth + 1)), count }));
  return markup`<div class="charts">
    ${columnChart(say('Messages a reply', '每条回复的消息数'), perReply)}
    ${tenths && columnChart(say('Size, up to % of the limit', '消息大小（占上限的 %）'), tenths)}
  </div>`;
}

/** On a page each is a link to its anchor. The panel goes by `data-entry`. */
function entryList(heading: string, listed: Listed[], total: number, settings: Settings): Html | undefined {
  if (total === 0) return undefined;
  const say = speaker(settings.locale);
  const lacking = { quote: say('The quote is lost', '引用内容已丢失'), text: say('The reply is empty', '回复是空的') };
  const items = listed.map((entry) => {
    const { index, rules, lacks } = entry;
    const why = lacks ? markup`<small>${lacking[lacks]}</small>` : rules.map((rule) => markup`<code>${rule}</code>`);
    return markup`<li><a href="#${anchorOf(index)}" data-entry="${index}"><bdi>${titleOf(entry, settings)}</bdi>${why}</a></li>`;
  });
  const rest = figure(total - listed.length);
  const more =
    total > listed.length && markup`<li><small>${say(`And ${rest} more.`, `另有 ${rest} 条。`)}</small></li>`;
  return markup`<h2>${heading}${say(` (${figure(total)})`, `（${figure(total)}）`)}</h2>
    <ol class="troubles">${items}${more}</ol>`;
}
