// Jinja's `Markup` is a text that escapes whatever is added to it, and is never escaped again. Ours is a plain text.
import { htmlEscaped } from '../characters';
import { CannotRender, notImitated } from '../errors';
import { str } from './printing';
import type { Expression } from './syntax';
import type { Value } from './values';

const MARKING = /^(?:e|escape|forceescape|safe|tojson)$/;
/** The filters, methods and operators of `Markup` that escape what they are given. */
const ESCAPING = /^(?:format|indent|truncate|\.format|\.join|\.replace|\+|%)$/;

export const isEscape = (filter: string): boolean => filter === 'e' || filter === 'escape';

/** Whether it plainly gives `Markup`. The evaluator imitates these. */
export const isMarkup = (node: Expression): boolean =>
  node.kind === 'filter'
    ? MARKING.test(node.filter.name)
    : node.kind === 'binary' && node.operator === '+' && (isMarkup(node.left) || isMarkup(node.right));

/** The texts of one rendering that may be `Markup`, so that it stops where that would show. */
export class MarkupWatch {
  private readonly texts = new Set<Value>();
  /** Under `autoescape`: what macros and blocks have returned, and the names that hold `Markup`. */
  private readonly rendered = new Set<string>();
  private readonly names = new Set<string>();

  noteRendered(text: string): void {
    this.rendered.add(text);
  }

  /** Without a `value`, the name gets a block of the template. */
  noteAssigned(target: Expression, value?: Expression): void {
    if (target.kind !== 'name') return;
    if (!value || isMarkup(value)) this.names.add(target.name);
    else this.names.delete(target.name);
  }

  /** What `autoescape` prints for `text`, which is the value of `node`. */
  autoescaped(text: string, node: Expression, written: string): string {
    const escaped = htmlEscaped(text);
    const isKnown = node.kind === 'name' ? this.names.has(node.name) : node.kind === 'call' && this.rendered.has(text);
    if (escaped === text || isKnown || isMarkup(node)) return text;
    const words = written.match(/\w+/g) ?? [];
    const mayBeMarkup = words.some((word) => this.names.has(word)) || /\|\s*(?:e|escape|safe|tojson)\b/.test(written);
    if (mayBeMarkup || this.rendered.has(text)) throw notImitated(`autoescape: ${written}`);
    return escaped;
  }

  /** `step` is a filter, an operator, or a method with its dot. */
  follow(step: string, subject: Value, others: Value[], result: Value): Value {
    const isMarked = this.texts.has(subject) || (step === '+' && this.texts.has(others[0]));
    if (isMarked && this.escapedBy(step, subject, others).some((value) => htmlEscaped(str(value)) !== str(value)))
      throw new CannotRender(
        `"${step}" is not supported here on text that went through "e", "safe" or "tojson"`,
        `暂不支持对经过“e”、“safe”或“tojson”的文字使用“${step}”`,
      );
    if (typeof result === 'string' && (MARKING.test(step) || (isMarked && step !== 'replace'))) this.texts.add(result);
    return result;
  }

  private escapedBy(step: string, subject: Value, others: Value[]): Value[] {
    if (isEscape(step)) return [subject];
    if (!ESCAPING.test(step)) return [];
    const added = step === '.replace' ? others.slice(1) : step === '+' ? [subject, ...others] : others.flat();
    return added.filter((value) => step !== '+' || !this.texts.has(value));
  }
}
