import { TemplateProblem } from '../../engine/service';
import { InputError } from '../input-error';
import { inTime, TemplateFile, type TemplateRequest } from './template-file';
import { samplePaths } from './values';

export interface Starter {
  path: string;
  text: string;
}

/** A first sample file, for a template that has no values yet and would take some. */
export async function starterFor(request: TemplateRequest): Promise<Starter | undefined> {
  const file = new TemplateFile(request);
  if (request.path === undefined || !file.mayWantValues) return undefined;
  try {
    if (file.layers().length > 0) return undefined;
    const template = await file.parse();
    const values = inTime(() => template.starter({ now: Date.now() }));
    // "alert.v2.md.tmpl" must not share the file of "alert.v1.md.tmpl".
    const endings = /(?:\.(?:chat|prompt))?(?:\.md)?\.\w+$/i.exec(request.path)?.[0] ?? '';
    const path = samplePaths(request.path)[endings.split('.').length - 1];
    return path !== undefined && Object.keys(values).length > 0
      ? { path, text: `${JSON.stringify(values, undefined, 2)}\n` }
      : undefined;
  } catch (error) {
    if (error instanceof TemplateProblem || error instanceof InputError) return undefined;
    throw error;
  }
}
