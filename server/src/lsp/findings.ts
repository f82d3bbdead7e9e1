import { limited, type Findings } from '../engine/service';
import { checkRecord } from '../inputs/logs/findings';
import { templateFindings } from '../inputs/templates/findings';
import { renderScenarios } from '../inputs/templates/sampled';
import { renderStrings, type RenderedStrings } from '../inputs/templates/strings';
import type { OpenDocument } from './open-document';

/** An editor slows down under more, and nobody reads them. */
const MOST_PER_RULE = 100;

export interface Report extends Findings {
  /** Which sample values are missing, or why none were used. */
  sampleNote?: string;
}

const reports = new WeakMap<OpenDocument, { revision: number; report: Promise<Report> }>();

/** The findings that the editor shows, worked out once a revision. Rejects as `compute` does. */
export function reportOf(document: OpenDocument): Promise<Report> {
  const { revision } = document;
  const known = reports.get(document);
  if (known?.revision === revision) return known.report;
  const report = check(document, MOST_PER_RULE);
  reports.set(document, { revision, report });
  return report;
}

/** As `reportOf`, worked out afresh. */
export const check = (document: OpenDocument, mostPerRule = Infinity): Promise<Report> =>
  (document.isMarkdown ? checkMarkdown : checkLog)(document, mostPerRule);

async function checkMarkdown(document: OpenDocument, mostPerRule: number): Promise<Report> {
  const { revision } = document;
  const own = await document.compute(() => document.analysis.findings({ mostPerRule }));
  const scenarios = await renderScenarios(document.template);
  if (revision === document.revision) document.noteIncluded(scenarios.flatMap(({ included }) => included));
  if (scenarios.length === 0) return own;
  const all = await document.compute(() =>
    templateFindings(document.analysis, scenarios, (index) => document.sampleAnalysis(index)),
  );
  const sampleNote = [...new Set(scenarios.flatMap(({ note }) => note ?? []))].join(' ');
  return { ...limited(all, mostPerRule), sampleNote };
}

async function checkLog(document: OpenDocument, mostPerRule: number): Promise<Report> {
  const { records, requests } = await stringsOf(document);
  return document.compute(() => {
    if (requests.length > 0)
      return limited(
        records.flatMap((record) => checkRecord(record, document.settings)),
        mostPerRule,
      );
    return records.length > 0 ? document.log.findings(mostPerRule) : { findings: [], capped: new Set<string>() };
  });
}

const renderings = new WeakMap<OpenDocument, { key: string; strings: Promise<RenderedStrings> }>();

/** The records of a log, a table or YAML, with YAML's templates rendered. They are worked out once a revision. */
export function stringsOf(document: OpenDocument, scenario?: string): Promise<RenderedStrings> {
  const { revision } = document;
  const key = `${revision} ${scenario ?? ''}`;
  const known = renderings.get(document);
  if (known?.key === key) return known.strings;
  const strings = document
    .compute(() => (document.isLog ? document.log.records() : []))
    .then(async (records) => {
      if (document.type.container !== 'yaml') return { records, requests: [], included: [] };
      const rendered = await renderStrings(records, { ...document.template, scenario });
      if (revision === document.revision) document.noteIncluded(rendered.included);
      return rendered;
    });
  renderings.set(document, { key, strings });
  return strings;
}
