// The editor's settings, as they follow from the one definition of the options.
import type { JsonSchema } from '@valibot/to-json-schema';
import { configJsonSchema } from '../../server/src/inputs/config/json-schema';

/** These defaults depend on other things, but in the editor they are nearly always this. */
const EDITOR_DEFAULTS: Record<string, unknown> = { frontMatter: true, rules: {}, overrides: [] };
/** Groups whose keys are settings of their own. */
const SPREAD = ['chunking', 'separator', 'mentions', 'envelope', 'jinja', 'guess'];

const entriesOf = ({ properties = {} }: JsonSchema) => Object.entries(properties) as [string, JsonSchema][];

/** `contributes.configuration.properties`, and the English behind its `%keys%`. */
export function contributedSettings(): { properties: object; strings: Record<string, string> } {
  const strings: Record<string, string> = {};
  const translatable = (key: string, { description = '', ...schema }: JsonSchema) => {
    strings[`setting.${key}`] = description;
    return { description: `%setting.${key}%`, ...schema };
  };

  function setting(key: string, definition: JsonSchema): object {
    const schema = { default: EDITOR_DEFAULTS[key], ...translatable(key, definition) };
    if (key === 'rules') {
      const rules = entriesOf(definition).map(([id, rule]) => [id, translatable(`rules.${id}`, rule)]);
      return { ...schema, properties: Object.fromEntries(rules) as object };
    }
    // The server checks an override's options. Spelling them out again would double the manifest.
    if (key === 'overrides') return { ...schema, items: { type: 'object', required: ['files'] } };
    if (schema.default !== undefined) return schema;
    // A setting always has a default, so these stand for "not set". The client leaves them out.
    if (schema.enum) {
      const enumItemLabels = ['%automatic%', ...schema.enum];
      return { ...schema, default: null, type: ['string', 'null'], enum: [null, ...schema.enum], enumItemLabels };
    }
    if (schema.type === 'string') return { ...schema, default: '', minLength: undefined };
    return { ...schema, default: null, type: [schema.type, 'null'] };
  }

  const settings = entriesOf(configJsonSchema())
    .filter(([key]) => key !== '$schema')
    .flatMap(([key, schema]): [string, JsonSchema][] =>
      SPREAD.includes(key) ? entriesOf(schema).map(([inner, part]) => [`${key}.${inner}`, part]) : [[key, schema]],
    )
    .map(([key, schema], order) => [`chatMarkdown.${key}`, { order, scope: 'resource', ...setting(key, schema) }]);
  return { properties: Object.fromEntries(settings) as object, strings };
}
