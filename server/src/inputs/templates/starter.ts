import { readdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { SCENARIOS, Shape, TemplateProblem, type Template } from '../../engine/service';
import { classify } from '../file-type';
import { InputError } from '../input-error';
import { withAddresses } from './addresses';
import { inTime, TemplateFile, type TemplateRequest } from './template-file';
import { samplePaths, scenariosOf } from './values';
import { sampleText, withWorstCases } from './worst-cases';

export interface Starter {
  path: string;
  text: string;
}

/** A first sample file, for a template that has no values of its own yet and would take some. The strings of one YAML file share it. */
export async function starterFor(...requests: TemplateRequest[]): Promise<Starter | undefined> {
  const files = requests.map((request) => new TemplateFile(request)).filter(({ mayWantValues }) => mayWantValues);
  const [first] = files;
  const path = first?.request.path;
  if (!first || path === undefined) return undefined;
  try {
    const layers = first.layers();
    const { sampleFile } = first;
    const mayBeAnothers =
      layers.length === 1 &&
      sampleFile !== undefined &&
      sampleFile !== samplePaths(path)[0] &&
      isShared(sampleFile, path);
    if (layers.length > 0 && !mayBeAnothers) return undefined;

    const used = new Shape();
    let values: Record<string, unknown> = {};
    const parsed: [TemplateFile, Template][] = [];
    for (const file of files) {
      const template = await file.parse();
      parsed.push([file, template]);
      values = inTime(() => template.starter({ now: Date.now(), read: file.include }, used));
    }
    const given = scenariosOf(layers);
    const isLacking = (name: string) => name !== SCENARIOS && !given.some((scenario) => scenario.values.has(name));
    if (!Object.keys(values).some(isLacking)) return undefined;
    const source = files.map(({ body }) => body).join('');
    const sample = withWorstCases(withAddresses(values, source, parsed), source);
    return { path: ownSamplePath(path), text: `${sampleText(sample)}\n` };
  } catch (error) {
    if (error instanceof TemplateProblem || error instanceof InputError) return undefined;
    throw error;
  }
}

/** The shortest name that no other template would read. */
function ownSamplePath(path: string): string {
  // "alert.v2.md.tmpl" keeps its "v2", also while there is no "alert.v1.md.tmpl".
  const endings = /(?:\.(?:chat|prompt))?(?:\.md|\.json)?\.\w+$/i.exec(path)?.[0] ?? '';
  const [longest = path, ...shorter] = samplePaths(path).slice(0, endings.split('.').length);
  return shorter.findLast((each) => !isShared(each, path)) ?? longest;
}

function isShared(sample: string, template: string): boolean {
  const folder = dirname(template);
  const isRival = (name: string) => name !== basename(template) && classify(name).format === 'template';
  try {
    return readdirSync(folder).some((name) => isRival(name) && samplePaths(join(folder, name)).includes(sample));
  } catch {
    // The folder of a file that is not saved yet may not exist.
    return false;
  }
}
