// Jinja as Python's Jinja2 renders it.
import type { Setup, Template } from '../template';
import { FILTERS } from './filters';
import { render } from './interpreter';
import { parseProgram } from './parser';
import { TESTS } from './tests';
import { Usage } from './usage';

export function parse(source: string, setup: Setup = {}): Template {
  const program = parseProgram(source, setup);
  return {
    definitions: [],
    unknownCalls: program.filters.flatMap(({ kind, name, start, end }) => {
      const known = kind === 'filter' ? FILTERS : TESTS;
      return known.has(name) ? [] : { name, start, end, known: [...known.keys()] };
    }),
    render: (values, surroundings) => render(program, values, surroundings, setup),
    starter: ({ read }, root) => new Usage(program, read, root).root.values(),
  };
}
