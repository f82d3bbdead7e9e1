import type { Finding } from '../engine/service';
import { createAnalysis } from '../inputs/mdx/analysis';
import { templateFindings } from '../inputs/templates/findings';
import type { Reader, TextInput } from './reader';

/** Those of a text as it is written, and of each of its renderings. */
export async function findingsOf(input: TextInput, reader: Reader): Promise<Finding[]> {
  return templateFindings(createAnalysis(input.settings).update(input.text), await reader.scenarios(input));
}
