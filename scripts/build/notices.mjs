import { readdirSync, readFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';

const PACKAGE_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;

/** Writes the licence of every package that has code in a bundle. `metafiles` are esbuild's. */
export async function writeNotices(metafiles) {
  const folders = metafiles
    .flatMap(({ outputs }) => Object.values(outputs))
    .flatMap(({ inputs }) => Object.entries(inputs))
    .flatMap(([path, { bytesInOutput }]) => (bytesInOutput > 0 && PACKAGE_FOLDER.exec(path)?.[0]) || []);
  const notices = new Set([...new Set(folders)].map(noticeOf).sort());
  const text = ['The files in this folder include code of these packages.', ...notices].join(
    `\n\n${'-'.repeat(80)}\n\n`,
  );
  await writeFile('dist/THIRD-PARTY-NOTICES.txt', `${text}\n`);
}

function noticeOf(folder) {
  const { name, version, license } = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'));
  const files = readdirSync(folder).filter((file) => /^(?:licen[cs]e|copying|notice)/i.test(file));
  if (!license && files.length === 0) throw new Error(`${name} states no licence, so it cannot be bundled`);
  const texts = files.map((file) => readFileSync(`${folder}/${file}`, 'utf8').trim());
  return [`${name} ${version} (${license ?? 'see below'})`, ...texts].join('\n\n');
}
