import { TemplateError } from '../errors';
import { Scope } from './scope';
import type { Expression, Macro } from './syntax';
import { isTrue, sequence, type Call, type Value } from './values';

/** The scope of one call of a macro. Jinja gives it `caller`, `varargs` and `kwargs` only if its `source` names them. */
export function scopeOfCall(
  { name, parameters }: Macro,
  [given, named]: Parameters<Call>,
  outer: Scope,
  source: string,
  evaluate: (fallback: Expression, scope: Scope) => Value,
): Scope {
  const rest = new Map(named);
  const inner = new Scope(outer, new Map([['caller', rest.get('caller')]]));
  if (source.includes('caller')) rest.delete('caller');
  parameters.forEach(([parameter, fallback], index) => {
    const isNamed = index >= given.length && rest.delete(parameter);
    const value =
      index < given.length ? given[index] : isNamed ? named.get(parameter) : fallback && evaluate(fallback, inner);
    inner.names.set(parameter, value);
  });
  const extras = { varargs: sequence('tuple', given.slice(parameters.length)), kwargs: rest };
  for (const [extra, value] of Object.entries(extras)) {
    if (isTrue(value) && !source.includes(extra))
      throw new TemplateError(`The macro "${name}" does not take these arguments`, `宏“${name}”不接受这些参数`);
    inner.names.set(extra, value);
  }
  return inner;
}
