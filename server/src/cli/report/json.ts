import { printableJson } from '../terminal';
import type { Report } from './report';

export function createReport(): Report {
  let files = 0;
  let findings = 0;
  return {
    start: () => '{"files":[',
    file(path) {
      findings = 0;
      return `${files++ > 0 ? ']},' : ''}\n{"path":${printableJson(path)},"findings":[`;
    },
    finding: (_path, finding) => `${findings++ > 0 ? ',' : ''}\n${printableJson(finding)}`,
    end: () => `${files > 0 ? ']}' : ''}\n]}\n`,
  };
}
