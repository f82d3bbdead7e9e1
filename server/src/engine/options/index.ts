// What the server and the command take from this folder.
export type { Wording } from './complaints';
export { KINDS, type Kind } from './definition';
export { likeliest } from './likeliest';
export { configSchema, optionsSchema, type Options } from './schema';
export { resolveSettings, type Settings } from './settings';
export { requireValid, validate, type OptionProblem } from './validate';
