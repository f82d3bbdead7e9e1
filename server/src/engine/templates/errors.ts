import type { Say } from '../text/locale';
import type { Range } from '../types';

/** Why there is no rendering, as a sentence without its full stop. */
export abstract class TemplateProblem extends Error {
  constructor(
    english: string,
    private chinese: string,
    /** In the template. A function that throws does not know it, so its caller fills it in. */
    public range?: Range,
  ) {
    super(english);
  }

  /** Says that it lies in another file, whose text is `source`, so that the tag which loads that file gets the blame. */
  inFile(name: string, source: string): this {
    const line = source.slice(0, this.range?.start).split('\n').length;
    this.message = `In ${name}, line ${line}: ${this.message}`;
    this.chinese = `${name} 第 ${line} 行：${this.chinese}`;
    this.range = undefined;
    return this;
  }

  worded(say: Say): string {
    return say(this.message, this.chinese);
  }
}

/** The real engine would refuse the template too. */
export class TemplateError extends TemplateProblem {}

/** The real engine might go on, but we cannot: a limit is passed, or a feature is not imitated. */
export class CannotRender extends TemplateProblem {}

/** Runs `work`, and places what it throws at `range`, unless something nearer has placed it. */
export function placedAt<T>({ start, end }: Range, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (error instanceof TemplateProblem) error.range ??= { start, end };
    throw error;
  }
}

export const neverClosed = (opener: string, closer: string, range: Range): TemplateError =>
  new TemplateError(
    `"${opener}" is never closed: "${closer}" is missing`,
    `“${opener}”没有闭合，缺少“${closer}”`,
    range,
  );

export const nothingOpen = (tag: string, range: Range): TemplateError =>
  new TemplateError(`"${tag}" belongs to no open block`, `“${tag}”前面没有对应的开始标签`, range);

export const unexpected = (text: string, range: Range): TemplateError =>
  new TemplateError(`"${text}" cannot stand here`, `这里不能出现“${text}”`, range);

export const valueExpected = (range: Range): TemplateError =>
  new TemplateError('A value is missing here', '这里缺少一个值', range);

export const wrongCloser = (found: string, closer: string, range: Range): TemplateError =>
  new TemplateError(
    `This tag must end in "${closer}", not "${found}"`,
    `这个标签应以“${closer}”结束，而不是“${found}”`,
    range,
  );

export const divisionByZero = (): TemplateError => new TemplateError('This divides by zero', '除数为零');

export const notImitated = (feature: string, range?: Range): CannotRender =>
  new CannotRender(`"${feature}" is not supported here`, `暂不支持“${feature}”`, range);
