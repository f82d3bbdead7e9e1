import type { Answer, Api } from '../api';

const failure = (status: number, code: string, message?: string): Answer => ({
  status,
  body: { error: { code, message } },
});

/**
 * A Workflows webhook. The real one answers 202 at once and fails later, unseen; here a bad card is refused.
 * The error for its size is the one that the failed run would show.
 */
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
    kind === 'size' ? failure(400, 'BadRequest', 'MessageSizeExceeded') : failure(400, 'InvalidRequestContent'),
  unreadable: () => failure(400, 'InvalidRequestContent'),
  throttle: {
    perMinute: 240,
    answer: (wait) => ({ ...failure(429, 'WorkflowRequestsThrottled'), headers: { 'retry-after': String(wait) } }),
  },
};
