// Mustache, from its own parser.
import Mustache from 'mustache';
import { ownMember, plain, printed } from './data';
import { Gap, Gaps } from './gaps';
import { Work } from './limits';
import { Output } from './output';
import { neverClosed, nothingOpen, TemplateError } from './errors';
import { Shape } from './shape';
import type { Rendering, Setup, Template } from './template';

type Token = [type: string, text: string, start: number, end: number, content?: Token[]];

const isValue = (type: string) => type === 'name' || type === '&';

export function parse(source: string, { escapesHtml }: Setup = {}): Template {
  const tokens = tokensOf(source);
  return {
    definitions: [],
    unknownCalls: [],
    render: (values) => render(source, tokens, plain(values), escapesHtml ? Mustache.escape : String),
    starter: (_, root = new Shape()) => usage(tokens, root).values(),
  };
}

function tokensOf(source: string): Token[] {
  try {
    // A writer of its own, since the shared one remembers every template.
    return new Mustache.Writer().parse(source) as Token[];
  } catch (error) {
    const [, fault, name = '', at] =
      /^(Unclosed tag|Unclosed section|Unopened section)(?: "(.*)")? at (\d+)$/s.exec(
        error instanceof Error ? error.message : '',
      ) ?? [];
    if (fault === undefined)
      throw new TemplateError('Delimiters are set as in {{=<% %>=}}', '分隔符应写成 {{=<% %>=}} 的形式');
    const tagAt = (start: number) => ({
      start: Math.max(0, start),
      end: Math.max(start, source.indexOf('}}', start)) + 2,
    });
    if (fault === 'Unclosed tag') throw neverClosed('{{', '}}', tagAt(source.lastIndexOf('{{')));
    if (fault === 'Unopened section') throw nothingOpen(`{{/${name}}}`, tagAt(Number(at)));
    const opener = Array.from(source.slice(0, Number(at)).matchAll(/\{\{[#^]\s*([^{}]*)/g)).findLast(
      ([, own]) => own?.trim() === name,
    );
    throw neverClosed(`{{#${name}}}`, `{{/${name}}}`, tagAt(opener?.index ?? 0));
  }
}

/** The first part of a name picks the context, and the others are looked for there alone. */
function lookUp(name: string, contexts: unknown[]): unknown {
  if (name === '.') return contexts[0];
  const parts = name.split('.');
  const context = contexts.find((each) => typeof each === 'object' && ownMember(each, parts[0] ?? '') !== undefined);
  return parts.reduce((holder, part) => (holder === null ? null : ownMember(holder, part)), context);
}

function render(source: string, all: Token[], root: unknown, escape: (text: string) => string): Rendering {
  const [output, gaps, work] = [new Output(), new Gaps(), new Work()];
  const run = (tokens: Token[], contexts: unknown[]): void => {
    work.step(tokens.length + 1);
    for (const [type, name, start, end, content = []] of tokens) {
      if (type === 'text')
        output.copy(name, name.length === end - start ? start : Math.max(start, source.indexOf(name, start)));
      if (type === '>') output.print(gaps.placeholder(new Gap('host', name), `> ${name}`), { start, end });
      if (!isValue(type) && type !== '#' && type !== '^') continue;
      const value = lookUp(name, contexts);
      const items: unknown[] = Array.isArray(value) ? value : value ? [value] : [];
      if (type === '^') run(items.length === 0 ? content : [], contexts);
      else if (type === '#') {
        if (value === undefined) gaps.note(new Gap('value', name));
        for (const item of Array.isArray(value) ? output.turns(items) : items)
          run(content, item === true && value === true ? contexts : [item, ...contexts]);
      } else if (value === undefined) output.print(gaps.placeholder(new Gap('value', name), name), { start, end });
      else output.print(type === 'name' ? escape(printed(value)) : printed(value), { start, end });
    }
  };
  run(all, [root]);
  return { output, gaps };
}

/** A section that names values is taken for a list, and one that names none for a switch. */
function usage(tokens: Token[], context: Shape): Shape {
  for (const [type, name, , , content = []] of tokens) {
    if (!isValue(type) && type !== '#' && type !== '^') continue;
    const shape = name === '.' ? context : name.split('.').reduce((holder, part) => holder.field(part), context);
    if (isValue(type)) shape.used();
    else shape.tested();
    const isList = type === '#' && content.some(([inner, own]) => inner !== 'text' && own.split('.')[0] !== name);
    usage(content, isList ? shape.item() : context);
  }
  return context;
}
