// A page for each section of docs/rules.md, which a finding in the editor links to. VS Code's preview scrolls to a
// section before its styles have loaded, so a link into the whole page can land far from the rule.
import { mkdir, readFile, writeFile } from 'node:fs/promises';

const DOCS = '../../docs';

export async function writeRulePages() {
  const [, ...sections] = (await readFile('docs/rules.md', 'utf8')).split(/^## (?=[a-z-]+$)/m);
  await mkdir('dist/rules', { recursive: true });
  for (const section of sections) {
    const [id] = section.split(/\s/, 1);
    const text = section.replace(/\]\(([\w-]+\.md)?(#[\w-]+)?\)/g, (_, page = 'rules.md', anchor = '') => {
      return `](${DOCS}/${page}${anchor})`;
    });
    await writeFile(
      `dist/rules/${id}.md`,
      `# ${text.trim()}\n\n[All rules, and how to silence one](${DOCS}/rules.md)\n`,
    );
  }
}
