// After changing an option or a rule, `npx vitest run manifest --update` rewrites the manifest's settings.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { EXTENSION_FILES } from '../../scripts/package.mjs';
import { RULES } from '../../server/src/engine/service';
import { contributedSettings } from './contributed-settings';

const inRoot = (name) => join(import.meta.dirname, '../..', name);
const read = (name) => JSON.parse(readFileSync(inRoot(name), 'utf8'));
const asFile = (value) => `${JSON.stringify(value, null, 2)}\n`;
const { properties, strings } = contributedSettings();

test('the contributed settings are those of the definition', async () => {
  const manifest = read('package.json');
  manifest.contributes.configuration.properties = properties;
  await expect(asFile(manifest)).toMatchFileSnapshot(inRoot('package.json'));

  const others = Object.entries(read('package.nls.json')).filter(([key]) => !key.startsWith('setting.'));
  await expect(asFile({ ...Object.fromEntries(others), ...strings })).toMatchFileSnapshot(inRoot('package.nls.json'));
});

test('every string of the manifest is there in English and in Chinese', () => {
  const used = [...new Set(JSON.stringify(read('package.json')).match(/(?<="%)[\w.-]+(?=%")/g))].sort();
  const chinese = read('package.nls.zh-cn.json');
  expect(Object.keys(read('package.nls.json')).sort()).toEqual(used);
  expect(Object.keys(chinese).sort()).toEqual(used);
  expect(used.filter((key) => !/\p{Script=Han}/u.test(chinese[key]))).toEqual([]);
});

test('every file that the manifest names exists and is packaged', () => {
  const { icon, main, contributes } = read('package.json');
  const named = [
    icon,
    main,
    ...RULES.map(({ id }) => `dist/rules/${id}.md`),
    ...contributes.grammars.map(({ path }) => path),
    ...contributes.jsonValidation.map(({ url }) => url),
    ...contributes.languages.flatMap(({ configuration }) => configuration ?? []),
    ...contributes.walkthroughs.flatMap(({ steps }) => steps.map(({ media }) => media.svg ?? media.image)),
  ].map((path) => path.replace(/^\.\//, ''));
  const isPackaged = (path) => EXTENSION_FILES.some((entry) => `${path}/`.startsWith(`${entry}/`));
  expect(named.filter((path) => !existsSync(inRoot(path)) || !isPackaged(path))).toEqual([]);
});
