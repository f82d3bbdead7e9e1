// Whether each action that the editor offers on a text does what it says.
import { pathToFileURL } from 'node:url';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { Analysis, byPosition, Revision } from '../../server/src/engine/service';
import { Configuration } from '../../server/src/inputs/config/configuration';
import { renderSamples } from '../../server/src/inputs/templates/sampled';
import { reportOf } from '../../server/src/lsp/findings';
import { ignoreFixes } from '../../server/src/lsp/ignore-comments';
import { OpenDocument } from '../../server/src/lsp/open-document';
import { nodesOf } from './remark';

const GRAVITY = ['hint', 'info', 'warning', 'error'];
const configuration = new Configuration({ trusted: true });

async function open({ path, text, options }) {
  const document = new OpenDocument(
    TextDocument.create(pathToFileURL(path).href, '', 0, text),
    (request) => configuration.resolve({ ...request, flags: options }),
    { workspaceOf: () => undefined, onIncluded() {} },
  );
  return { document, findings: (await reportOf(document)).findings };
}

const count = (findings, rule) => findings.filter((each) => each.rule === rule).length;

/** All that ignoring `rule` must leave alone: the other findings, and the messages of a reply or the blocks of a document. */
async function restOf({ document, findings }, rule) {
  const { settings, template } = document;
  const { rendered } = (await renderSamples(template)) ?? {};
  // MDX and a template engine drop their own comments.
  const text = rendered?.text ?? template.text.replace(/^\{\S+ chatmd-.*\r?\n/gm, '');
  const shown =
    settings.kind === 'document'
      ? nodesOf(text).flatMap(({ type, value }) => (/<!-- chatmd-/.test(value) ? [] : type))
      : new Analysis(settings)
          .update(text)
          .plan()
          .messages.map((message) => message.text);
  return JSON.stringify([findings.flatMap((each) => (each.rule === rule ? [] : each.rule)).sort(), shown]);
}

/** Takes every action on the first two findings of each rule. `taken` has their titles, and `broken` what went wrong. */
export async function tryActions(file) {
  const before = await open(file);
  const [taken, broken] = [[], []];
  for (const [index, finding] of before.findings.entries()) {
    const { rule, severity } = finding;
    if (count(before.findings.slice(0, index), rule) >= 2) continue;

    async function take({ title, edits }, sideEffectOf) {
      const revision = new Revision(file.text, edits.toSorted(byPosition));
      const after = await open({ ...file, text: revision.text });
      const isInPlace = (other) => {
        const { start, end } = revision.toSource(other);
        return other.rule === rule && start <= finding.end && finding.start <= end;
      };
      const stays = count(after.findings, rule) >= count(before.findings, rule) && after.findings.some(isInPlace);
      const fault = stays ? 'leaves its finding' : await sideEffectOf(after);
      taken.push(title);
      if (fault) broken.push(`${rule}: "${title}" ${fault}, at ${finding.start}`);
    }

    const addsGraver = ({ findings }) =>
      findings
        .filter((other) => GRAVITY.indexOf(other.severity) > GRAVITY.indexOf(severity))
        .filter((other) => count(findings, other.rule) > count(before.findings, other.rule))
        .map((other) => `adds ${other.rule}`)[0];
    for (const fix of finding.fixes) await take(fix, addsGraver);

    // An ignored rule may also leave out its repair, as far as the comment reaches.
    const withRuleOff = await open({ ...file, options: { ...file.options, rules: { [rule]: 'off' } } });
    const allowed = new Set([await restOf(before, rule), await restOf(withRuleOff, rule)]);
    const changesMore = async (after) =>
      (allowed.size === 1 || count(after.findings, rule) === 0) &&
      !allowed.has(await restOf(after, rule)) &&
      'changes something else';
    for (const ignore of ignoreFixes(finding, before.findings, before.document)) await take(ignore, changesMore);
  }
  return { taken, broken };
}
