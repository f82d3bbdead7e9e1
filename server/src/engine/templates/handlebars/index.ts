// Handlebars with its built-in helpers.
import type { Setup, Template } from '../template';
import { Interpreter } from './interpreter';
import { Syntax } from './syntax';
import { Usage } from './usage';

export function parse(source: string, { escapesHtml = false }: Setup = {}): Template {
  const syntax = new Syntax(source);
  return {
    definitions: [],
    unknownCalls: new Usage(syntax).unknownCalls,
    render: (values) => new Interpreter(syntax, escapesHtml).render(values),
    starter: (_, root) => new Usage(syntax, root).root.values(),
  };
}
