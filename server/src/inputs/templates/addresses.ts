// A made-up text would break a link, so a first sample has an address wherever the template prints one.
import { TemplateProblem, type Template } from '../../engine/service';
import { inTime, type TemplateFile } from './template-file';
import { parseSampleValues, scenariosOf } from './values';
import { withTexts, type Values } from './worst-cases';

/** Only letters and digits, which no escaping changes. */
const probe = (index: number) => `probe${index}x`;
/** A probe that starts the address of a link or an image in Markdown or HTML, or of a link in Slack. */
const AT_ADDRESS = /(?<=\]\(<?|\b(?:href|src)=\\?["']?)probe\d+x|(?<=<)probe\d+x(?=[^\s<>|]*\|)/g;

/** Finds those places by rendering the templates with a probe in place of each text. */
export function withAddresses(values: Values, source: string, parsed: [TemplateFile, Template][]): Values {
  let count = 0;
  const probes = JSON.stringify(withTexts(values, source, () => probe(count++)));
  const scenarios = scenariosOf([parseSampleValues(probes, '')]);
  const renderings = parsed.flatMap(([{ include: read }, { definitions, render }]) =>
    [undefined, ...definitions].flatMap((definition) =>
      scenarios.map((scenario) => textOf(() => render(scenario.values, { now: Date.now(), definition, read }).output)),
    ),
  );
  const addresses = new Set(renderings.join('\n').match(AT_ADDRESS));
  count = 0;
  return withTexts(values, source, (text) =>
    addresses.has(probe(count++)) ? `https://example.com/${encodeURI(text.replaceAll(' ', '-'))}` : text,
  ) as Values;
}

function textOf(render: () => { text: string }): string {
  try {
    return inTime(render).text;
  } catch (error) {
    if (error instanceof TemplateProblem) return '';
    throw error;
  }
}
