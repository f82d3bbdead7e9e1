// SARIF 2.1.0, for code scanning services.
import { isAbsolute } from 'node:path';
import { pathToFileURL } from 'node:url';
import MANUAL from '../../../../docs/rules.md' with { type: 'text' };
import { version } from '../../../../package.json';
import { figure, RULES } from '../../engine/service';
import { note, printableJson } from '../terminal';
import type { Report } from './report';
import { repositoryPath } from './repository-path';

const LEVELS = { hint: 'note', info: 'note', warning: 'warning', error: 'error' } as const;
/** GitHub refuses a run with more results, or a longer description. */
const MAX_RESULTS = 25_000;
const MAX_DESCRIPTION = 1024;

/** In SARIF, "{0}" is a placeholder and "[a](b)" a link. */
const plain = (text: string) => ({
  text: text.replace(/[{}]/g, '$&$&').replace(/\[([^[\]]*)\](?=\()/g, '\\[$1\\]'),
});

function locationOf(name: string, region?: object): object {
  const path = repositoryPath(name);
  const uri = isAbsolute(path) ? pathToFileURL(path).href : path.split('/').map(encodeURIComponent).join('/');
  return { physicalLocation: { artifactLocation: { uri }, region } };
}

/** Its help is its section of the manual, less the links to other pages. */
function describeRule({ id, severity, summary }: (typeof RULES)[number]): object {
  const section = MANUAL.split(/^## (?=[a-z-]+$)/m).find((each) => each.split(/\s/, 1)[0] === id);
  const help =
    section
      ?.slice(id.length)
      .replace(/\[([^[\]]+)\]\((?:[\w-]+\.md)?(?:#[\w-]+)?\)/g, '$1')
      .trim() ?? summary;
  const opening = help
    .split(/\n\s*\n/, 1)
    .join('')
    .replace(/\s+/g, ' ');
  return {
    id,
    shortDescription: plain(summary),
    fullDescription: plain(plain(opening).text.length > MAX_DESCRIPTION ? summary : opening),
    help: { ...plain(help), markdown: help.replace(/[{}]/g, '$&$&') },
    defaultConfiguration: { level: LEVELS[severity] },
  };
}

export function createReport(): Report {
  const tool = printableJson({ driver: { name: 'chatmd', version, rules: RULES.map(describeRule) } });
  const byLevel: Record<'error' | 'warning' | 'note', { order: number; json: string }[]> = {
    error: [],
    warning: [],
    note: [],
  };
  let found = 0;
  return {
    finding(path, { rule, severity, message, line, column, endLine, endColumn }) {
      const level = LEVELS[severity];
      const locations = [locationOf(path, { startLine: line, startColumn: column, endLine, endColumn })];
      const order = found++;
      if (byLevel[level].length < MAX_RESULTS)
        byLevel[level].push({
          order,
          json: printableJson({ ruleId: rule, level, message: plain(message), locations }),
        });
      return '';
    },
    end(failures) {
      const kept = [...byLevel.error, ...byLevel.warning, ...byLevel.note].slice(0, MAX_RESULTS);
      const results = kept.sort((a, b) => a.order - b.order).map(({ json }) => `\n${json}`);
      const notifications: object[] = failures.map(({ name, message }) => ({
        level: 'error',
        message: plain(message),
        locations: name === undefined ? undefined : [locationOf(name)],
      }));
      if (found > kept.length) {
        const text = `Only the ${figure(MAX_RESULTS)} most severe of ${figure(found)} findings are listed, since GitHub accepts no more.`;
        notifications.push({ level: 'warning', message: plain(text) });
        note(text);
      }
      const invocation = { executionSuccessful: failures.length === 0, toolExecutionNotifications: notifications };
      return (
        '{"$schema":"https://json.schemastore.org/sarif-2.1.0.json","version":"2.1.0",' +
        `"runs":[{"tool":${tool},"columnKind":"utf16CodeUnits","results":[${results.join(',')}` +
        `\n],"invocations":[${printableJson(invocation)}]}]}\n`
      );
    },
  };
}
