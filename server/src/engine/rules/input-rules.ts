/** Faults of a template or of a log's records, not of any Markdown. Their readers find them; `rules` sets their levels. */
export const INPUT_RULES = [
  { id: 'template-error', severity: 'error', summary: 'A template that its engine would refuse.' },
  { id: 'broken-record', severity: 'error', summary: 'A record of a log that cannot be read.' },
  { id: 'webhook-size', severity: 'error', summary: "A logged request body over its platform's limit." },
  { id: 'webhook-empty', severity: 'error', summary: 'A logged request body without any text.' },
  { id: 'webhook-title', severity: 'error', summary: 'A logged request body without a title.' },
  { id: 'webhook-mention', severity: 'warning', summary: 'A mention that is only in "at", or only in the text.' },
] as const;
