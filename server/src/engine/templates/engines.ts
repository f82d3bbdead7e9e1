import type { TemplateLanguage } from './language';
import type { Setup, Template } from './template';

const ENGINES = {
  go: () => import('./go'),
  jinja: () => import('./jinja'),
  handlebars: () => import('./handlebars'),
  mustache: () => import('./mustache'),
  liquid: () => import('./liquid'),
  variables: () => import('./variables'),
};

/** An engine is loaded when the first template needs it. */
export async function parserOf(language: TemplateLanguage): Promise<(source: string, setup?: Setup) => Template> {
  return (await ENGINES[language]()).parse;
}
