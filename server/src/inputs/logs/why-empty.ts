// What a person is told when a file that they named gives no reply.
import { isRecord, jsonValue, type Say, type Wording } from '../../engine/service';
import { parseJson } from '../json/parse';
import { MAX_DEPTH } from './content';
import type { RawRecord } from './records';

/** `option` is how the reader sets `field`: by a flag, or in a file. */
export type WhyEmpty = (say: Say, option: string) => string;

export const emptyFile: Wording = (say) => say('the file is empty.', '文件是空的。');

export const noTextAtField =
  (field: string): WhyEmpty =>
  (say, option) =>
    say(`no record has text at ${option} ${field}.`, `没有任何记录在 ${option} ${field} 处有文本。`);

export const onlyEmptyReplies: Wording = (say) => say('every reply in it is empty.', '其中的回复都是空的。');

export const onlyFragments: Wording = (say) =>
  say(
    'it holds only fragments of streamed replies. Log each reply whole, once its stream has ended.',
    '其中只有流式回复的片段。请在流式输出结束后记录完整的回复。',
  );

/** `sample` is the first record that is JSON, or else the very first. */
export function whyNoJsonReply(sample: RawRecord | undefined, field: string | undefined): WhyEmpty {
  if (!sample) return (say) => say('it holds no record.', '其中没有任何记录。');
  const value = jsonValue(sample.source);
  const fault = value === undefined ? parseJson(sample.source, false).fault : undefined;
  if (fault) {
    const line = sample.line + (sample.source.slice(0, fault.start).match(/\r\n?|\n/g)?.length ?? 0);
    return (say) =>
      say(
        `it is not valid JSON: ${fault.reason} at line ${line}.`,
        `它不是有效的 JSON：第 ${line} 行${fault.chineseReason}。`,
      );
  }
  const { path } = longestString(value, '', 0);
  return (say, option) => {
    const cause =
      field === undefined
        ? say(
            `no replies were found. If it is a log of another shape, say where they are with ${option}.`,
            `没有找到回复。如果这是其他结构的日志，请用 ${option} 指明回复的位置。`,
          )
        : noTextAtField(field)(say, option);
    return path
      ? cause + say(` The longest text in its first record is at ${path}.`, `第一条记录中最长的文本位于 ${path}。`)
      : cause;
  };
}

function longestString(value: unknown, path: string, depth: number): { path: string; length: number } {
  if (typeof value === 'string') return { path, length: value.length };
  let longest = { path: '', length: 0 };
  if (depth > MAX_DEPTH || !(isRecord(value) || Array.isArray(value))) return longest;
  for (const [key, item] of Object.entries(value)) {
    const step = Array.isArray(value) ? '[]' : path === '' ? key : `.${key}`;
    const found = longestString(item, path + step, depth + 1);
    if (found.length > longest.length) longest = found;
  }
  return longest;
}
