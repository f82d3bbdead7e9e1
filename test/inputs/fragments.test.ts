import { expect, test } from 'vitest';
import { resolveSettings } from '../../server/src/engine/service';
import { Log } from '../../server/src/inputs/logs/log';
import { assistant, jsonLines } from './texts';

const entries = (text) =>
  new Log(resolveSettings({}))
    .update(text)
    .records()
    .flatMap((record) => record.entries);

const gemini = (text, finishReason?) => ({
  responseId: 'r',
  candidates: [{ content: { parts: [{ text }] }, finishReason }],
});
const ollama = (text, done) => ({ model: 'm', message: assistant(text), done });
const completion = (text, finish_reason) => ({ object: 'text_completion', choices: [{ text, finish_reason }] });

test.each([
  ['Gemini', [gemini('**a'), gemini('b**', 'STOP')], gemini('Whole', 'STOP')],
  ['Gemini, in one record', [{ response: [gemini('**a'), gemini('b**', 'STOP')] }], gemini('Whole', 'STOP')],
  ['Ollama', [ollama('**a', false), ollama('', true)], ollama('Whole', true)],
  ['completions', [completion('**a', null), completion('b**', 'stop')], completion('Whole', 'stop')],
  ['OpenAI', [{ choices: [{ delta: assistant('a') }] }], { choices: [{ message: assistant('Whole') }] }],
  [
    'Anthropic',
    [{ type: 'message_start', message: assistant([]) }, { type: 'content_block_delta' }],
    assistant('Whole'),
  ],
  [
    'Dify',
    [{ event: 'message', task_id: 't', message_id: 'm', answer: 'a' }],
    { event: 'message', task_id: 't', message_id: 'm', answer: 'Whole', metadata: {} },
  ],
])('the fragments of a stream from %s are no replies, and a whole one after them is', (_, fragments, whole) => {
  expect(entries(jsonLines(...fragments, whole))).toMatchObject([
    ...fragments.map(() => ({ type: 'unread', isFragment: true })),
    { type: 'reply', text: 'Whole' },
  ]);
});
