// Templates that only fill names in: `${name}`, and Dify's `{{#node.field#}}` and `{{name}}`.
import { isMapping, plain, type Data, type SampleValues } from './data';
import { Gap, Gaps } from './gaps';
import { Output } from './output';
import { Shape } from './shape';
import type { Template } from './template';

const DOLLAR = /\$\{([\p{L}_][\p{L}\p{N}_.]*)\}/gu;
const DIFY = /\{\{(?:#([^\s{}#]+)#|([a-zA-Z_]\w*))\}\}/g;

/** Under the whole name, or else part by part. */
const lookUp = (name: string, values: SampleValues): Data | undefined =>
  values.has(name)
    ? values.get(name)
    : name
        .split('.')
        .reduce<Data | undefined>((holder, part) => (isMapping(holder) ? holder.get(part) : undefined), values);

const textOf = (value: Data): string =>
  value === null ? '' : typeof value === 'object' ? JSON.stringify(plain(value)) : String(value);

export function parse(source: string): Template {
  const tags = Array.from(
    source.matchAll(source.includes('{{#') ? DIFY : DOLLAR),
    ({ 0: text, 1: name, 2: bare, index }) => ({
      name: name ?? bare ?? '',
      text,
      start: index,
      end: index + text.length,
    }),
  );
  return {
    definitions: [],
    unknownCalls: [],
    render(values) {
      const [output, gaps] = [new Output(), new Gaps()];
      let copied = 0;
      for (const tag of tags) {
        const value = lookUp(tag.name, values);
        if (value === undefined) gaps.note(new Gap('value', tag.name));
        output.copy(source.slice(copied, tag.start), copied);
        output.print(value === undefined ? tag.text : textOf(value), tag);
        copied = tag.end;
      }
      output.copy(source.slice(copied), copied);
      return { output, gaps };
    },
    starter(_, root = new Shape()) {
      for (const { name } of tags) root.field(name);
      return root.values();
    },
  };
}
