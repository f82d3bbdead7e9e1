/** Faults of a log's records, not of any Markdown. The log reader finds them; `rules` sets their levels too. */
export const LOG_RULES = [
  { id: 'broken-record', severity: 'error', summary: 'A record of a log that is not valid JSON.' },
  { id: 'webhook-size', severity: 'error', summary: "A logged request body over DingTalk's limit." },
  { id: 'webhook-title', severity: 'error', summary: 'A logged request body without a title.' },
  { id: 'webhook-mention', severity: 'warning', summary: 'A mention that is only in "at", or only in the text.' },
] as const;
