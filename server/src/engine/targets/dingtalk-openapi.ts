import type { Target } from './target';

const msgParam = (title: string, text: string): string => JSON.stringify({ title, text });

/** An app's robot, sending to a group through the OpenAPI. */
export const dingtalkOpenApi: Target = {
  label: 'DingTalk OpenAPI',
  syntax: { extras: [], lineBreak: '  \n' },
  limit: { max: 15_000, unit: 'utf8', measured: msgParam },
  payload: (title, text) => ({ msgKey: 'sampleMarkdown', msgParam: msgParam(title, text) }),
};
