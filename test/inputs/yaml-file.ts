// A YAML file's templates, as the command and the editor read them.
import { readFileSync } from 'node:fs';
import { Analysis } from '../../server/src/engine/service';
import { Configuration } from '../../server/src/inputs/config/configuration';
import { checkRecord } from '../../server/src/inputs/logs/findings';
import { readYaml } from '../../server/src/inputs/logs/yaml';
import { renderStrings } from '../../server/src/inputs/templates/strings';
import { parseSampleValues } from '../../server/src/inputs/templates/values';

export async function yamlFile(path, values?, flags = {}) {
  const text = readFileSync(path, 'utf8');
  const { settings } = new Configuration({ trusted: true }).resolve({ path, flags });
  const data = values && parseSampleValues(JSON.stringify(values), '');
  const strings = await renderStrings(readYaml(text).records, { path, settings, data });
  return { ...strings, text, settings, findings: strings.records.flatMap((record) => checkRecord(record, settings)) };
}

/** The messages that its strings make. */
export async function sentFrom(path, values?) {
  const { records, settings } = await yamlFile(path, values);
  return records
    .flatMap(({ entries }) => entries)
    .flatMap(({ text, sentWith, template }) => {
      const { rendered } = template ?? {};
      return new Analysis({ ...settings, ...sentWith }).update(rendered?.text ?? text, rendered?.origin).plan()
        .messages;
    });
}
