// What the server and the command take from this folder.
export { isMapping, type Data, type SampleValues } from './data';
export { parserOf } from './engines';
export { languageOf, type TemplateLanguage } from './language';
export { Output } from './output';
export { CannotRender, TemplateError, TemplateProblem } from './errors';
export type { Caveat } from './gaps';
export { Shape } from './shape';
export { SCENARIOS, type Rendering, type Setup, type Template, type UnknownName } from './template';
