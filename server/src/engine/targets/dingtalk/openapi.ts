import type { MessageContent, Target } from '../target';
import { client } from './client';

const parameters = ({ title, text }: MessageContent) => ({ title, text });

/** An app's robot, sending to a group through the OpenAPI. */
export const dingtalkOpenApi: Target = {
  ...client,
  label: 'DingTalk OpenAPI',
  chineseLabel: '钉钉 OpenAPI',
  use: ["An app's robot", '企业应用的机器人'],
  limits: [{ max: 15_000, unit: 'utf8', json: parameters }],
  titled: true,
  payload: (content) => ({ msgKey: 'sampleMarkdown', msgParam: JSON.stringify(parameters(content)) }),
};
