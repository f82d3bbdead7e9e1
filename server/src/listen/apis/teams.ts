import type { Answer, Api } from '../api';

const failure = (status: number, code: string): Answer => ({ status, body: { error: { code } } });

/** A Workflows webhook. The real one answers 202 at once and fails later, unseen; here a bad card is refused. */
export const TEAMS: Api = {
  target: 'teams',
  example: ['/workflows/test/triggers/manual/paths/invoke', 'Teams webhook', 'Teams Webhook'],
  reads: ['any-json'],
  endpoints: [
    {
      path: /^(?:\/powerautomate\/automations\/direct)?\/workflows\/(?<secret>[^/]+)\/triggers\/manual\/paths\/invoke$/d,
      action: 'post',
      accept: () => ({ status: 202 }),
    },
  ],
  refuse: ({ kind }) =>
    kind === 'size' ? failure(413, 'RequestEntityTooLarge') : failure(400, 'InvalidRequestContent'),
  unreadable: () => failure(400, 'InvalidRequestContent'),
  throttle: {
    perMinute: 240,
    answer: (wait) => ({ ...failure(429, 'TooManyRequests'), headers: { 'retry-after': String(wait) } }),
  },
};
