// What there is to say about a rendering, in the user's language.
import { closedUp, countLineEndings, likeliest, senderName, shifted, speaker } from '../../engine/service';
import type { Caveat, Range, Rendering, RuleId, Say, Template, UnknownName } from '../../engine/service';
import type { TemplateFile } from './template-file';

export interface Fault extends Range {
  message: string;
  /** By default `template-error`. */
  rule?: RuleId;
}

export interface UnknownCall extends Fault {
  name: string;
  /** Whether a name that exists is so near that this is likely a slip. */
  isSlip: boolean;
  /** Whether the sender is known to lack it, so that the template fails. */
  isFatal: boolean;
}

const CAVEATS: Record<Caveat, [english: string, chinese: string]> = {
  'local-time': [
    "Local time is this machine's; set TZ to the server's zone.",
    '本地时间取自本机，可将 TZ 设为服务器的时区。',
  ],
  sprig: [
    '"date" and "title" are Sprig\'s; set "sender" if they are Alertmanager\'s.',
    '“date”和“title”按 Sprig 处理；如果用的是 Alertmanager，请设置“sender”。',
  ],
  types: [
    '%T prints the type of the sample, which may not be that of your program.',
    '%T 输出的是示例值的类型，可能与程序中的不同。',
  ],
  'label-set': [
    'A whole label set is shown as map[a:b]; recent versions of Alertmanager print a=b.',
    '整个标签集显示为 map[a:b]；较新的 Alertmanager 输出 a=b。',
  ],
};

export const sentences = (...all: (string | false | undefined)[]): string | undefined =>
  all.filter(Boolean).join(' ') || undefined;

/** The start of a message on what only a rendering shows. */
export const withTheValues = (say: Say, scenario?: string): string =>
  scenario === undefined
    ? say('With the sample values: ', '代入示例值后：')
    : say(`With the sample values "${scenario}": `, `代入示例值“${scenario}”后：`);

export function notRendered(why: string, say: Say): string {
  const reason = why.replace(/[.。]$/, '');
  return say(
    `The sample values are not used, and tags stay as placeholders: ${reason}.`,
    `未使用示例值，标签显示为占位符：${reason}。`,
  );
}

/** The first use of each name that the engine does not know. */
export function unknownCallsOf({ unknownCalls }: Template, file: TemplateFile): UnknownCall[] {
  const firsts = new Map(unknownCalls.toReversed().map((call) => [call.name, call]));
  return Array.from(firsts.values(), (call) => explained(call, file)).sort((a, b) => a.start - b.start);
}

function explained({ name, start, end, known, isBlock }: UnknownName, file: TemplateFile): UnknownCall {
  const { settings, standing } = file.request;
  const say = speaker(settings.locale);
  const near = likeliest(name, known);
  const program = file.program && senderName(file.program, say);
  const isFatal = isBlock ? standing?.hasAllBlocks === true : program !== undefined;
  const what = isBlock
    ? isFatal
      ? say(`No template file defines the block "${name}".`, `没有任何模板文件定义块“${name}”。`)
      : say(
          `The block "${name}" is not defined here, so it stays a placeholder.`,
          `这里没有定义块“${name}”，因此显示为占位符。`,
        )
    : program
      ? say(`${program} has no function "${name}".`, closedUp(`${program} 没有函数“${name}”。`))
      : say(`"${name}" is not built in, so it stays a placeholder.`, `“${name}”不是内置函数，因此显示为占位符。`);
  const otherwise = isFatal
    ? !isBlock && say('If another program renders this, set "sender".', '如果由其他程序渲染，请设置“sender”。')
    : say('The template fails unless your program adds it.', '如果你的程序没有提供它，模板会渲染失败。');
  const message =
    sentences(what, near === undefined ? otherwise : say(`Did you mean "${near}"?`, `是否想写“${near}”？`)) ?? what;
  return { ...shifted({ name, start, end }, file.bodyStart), message, isSlip: near !== undefined, isFatal };
}

/** What a rendering lacks, apart from the unknown calls, and where it may differ from the program's own. */
export function gapsOf({ gaps }: Rendering, { unknownCalls, caveats = [] }: Template, say: Say): string | undefined {
  const [missing, blank] = [[...gaps.value], [...gaps.blank]];
  const others = [...gaps.host].filter((name) => !unknownCalls.some((call) => call.name === name));
  return sentences(
    missing.length > 0 && say(`No sample value for: ${missing.join(', ')}.`, `缺少示例值：${missing.join('、')}。`),
    blank.length > 0 &&
      say(
        `Not in the sample, and so printed as nothing: ${blank.join(', ')}.`,
        `示例中没有，因此输出为空：${blank.join('、')}。`,
      ),
    leftToHost(others, say),
    ...[...caveats, ...gaps.caveats].map((caveat) => say(...CAVEATS[caveat])),
  );
}

const leftToHost = (names: string[], say: Say): string | false =>
  names.length > 0 &&
  say(
    `Left as placeholders, since only your program has them: ${names.join(', ')}.`,
    `只有你的程序才有，因此显示为占位符：${names.join('、')}。`,
  );

interface Noted {
  note?: string;
  error?: Fault;
  unknownCalls: UnknownCall[];
  rendered?: object;
}

/** All that there is to say, for a place that shows no findings. */
export function fullNote({ note, error, unknownCalls, rendered }: Noted, text: string, say: Say): string | undefined {
  const lineOf = ({ start }: Range) => countLineEndings(text.slice(0, start)) + 1;
  const atLine = (fault: Fault) =>
    say(`Line ${lineOf(fault)}: ${fault.message}`, `第 ${lineOf(fault)} 行：${fault.message}`);
  const calls = rendered ? unknownCalls : [];
  const others = calls
    .filter(({ isSlip }) => !isSlip)
    .map((call) => call.name + say(` (line ${lineOf(call)})`, `（第 ${lineOf(call)} 行）`));
  return sentences(
    error && (rendered ? '' : say('Not rendered. ', '未渲染。')) + atLine(error),
    note,
    ...calls.filter(({ isSlip }) => isSlip).map(atLine),
    leftToHost(others, say),
  );
}
