import { Readable } from 'node:stream';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { startsAsLog, streamLog } from '../../server/src/inputs/logs/stream';
import { assistant, jsonLines } from './texts';

const read = (chunks, field?) =>
  Readable.from(streamLog(Readable.from([chunks].flat()), { field, isFieldRequired: true })).toArray();
const entries = async (text, field?) => (await read(text, field)).flatMap((record) => record.entries);
const numbered = async (text) =>
  (await read(text)).flatMap(({ number, entries }) => entries.map(({ text, type }) => `${number} ${text ?? type}`));
const block = (text) => ({ type: 'text', text });

test.each([
  [
    'OpenAI messages',
    { messages: [{ role: 'system', content: 'no' }, assistant('yes'), { role: 'tool', content: 'no' }] },
  ],
  ['a call with no text', { messages: [{ ...assistant(null), tool_calls: [{ id: 'c' }] }, assistant('yes')] }],
  [
    "Gemini's Interactions",
    {
      steps: [
        { type: 'user_input', content: [block('no')] },
        { type: 'thought', summary: [block('no')] },
        { type: 'function_result', result: [block('no')] },
        { type: 'model_output', content: [block('y'), block('es')] },
      ],
      output_text: 'yes',
    },
  ],
  [
    'their first version',
    { status: 'completed', outputs: [{ type: 'thought', summary: [block('no')] }, block('yes')] },
  ],
  ['OpenAI choices', { choices: [{ message: assistant('yes') }] }],
  ['choices without a role', { choices: [{ message: { content: 'yes' } }] }],
  ['a completion', { choices: [{ text: 'yes', finish_reason: 'stop' }] }],
  ['a batch result', { response: { body: { choices: [{ message: assistant('yes') }] } } }],
  [
    'OpenAI responses',
    { output: [{ type: 'reasoning', content: [block('no')] }, assistant([{ type: 'output_text', text: 'yes' }])] },
  ],
  [
    'Anthropic blocks',
    assistant([{ type: 'thinking', thinking: 'no' }, block('yes'), { type: 'tool_use', input: { text: 'no' } }]),
  ],
  ['blocks without a role', { content: [block('yes')] }],
  ['a transcript', { type: 'assistant', message: { content: [block('yes')] } }],
  ['a list of strings', assistant(['yes'])],
  ['an object with one text field', assistant({ answer: 'yes', tokens: 3 })],
  ['a list of messages', [{ role: 'user', content: 'no' }, assistant('yes')]],
  ['a webhook body', { msgtype: 'markdown', markdown: { title: 'no', text: 'yes' } }],
  ['an action card', { body: { msgtype: 'actionCard', actionCard: { title: 'no', text: 'yes' } } }],
  ['an OpenAPI body', { msgKey: 'sampleMarkdown', msgParam: '{"title":"no","text":"yes"}' }],
  [
    'a role in capitals',
    {
      messages: [
        { role: 'SYSTEM', content: 'no' },
        { role: 'Assistant', content: 'yes' },
      ],
    },
  ],
  [
    'an Anthropic batch result',
    { custom_id: 'a', result: { type: 'succeeded', message: assistant([block('y'), block('es')]) } },
  ],
  [
    'a Gemini response',
    {
      candidates: [
        { content: { role: 'model', parts: [{ text: 'no', thought: true }, { text: 'ye' }, { text: 's' }] } },
      ],
    },
  ],
  [
    'a Gemini candidate beside a call',
    {
      candidates: [
        { content: { parts: [{ functionCall: {}, thoughtSignature: 'no' }] } },
        { content: { parts: [{ text: 'yes' }] } },
      ],
    },
  ],
  [
    'a LangChain message',
    {
      messages: [
        { type: 'system', data: { content: 'no' } },
        { type: 'ai', data: { content: 'yes' } },
      ],
    },
  ],
  [
    'a LangSmith run beside a tool',
    [
      { run_type: 'tool', inputs: {}, outputs: { output: 'no' } },
      { run_type: 'llm', inputs: {}, outputs: { choices: [{ message: assistant('yes') }] } },
    ],
  ],
  ['a Dify answer', { event: 'message', message_id: 'm', mode: 'chat', answer: 'yes' }],
  ['a Dify workflow', { workflow_run_id: 'r', data: { workflow_id: 'w', outputs: { report: 'yes', count: 2 } } }],
  ['an OpenAPI action card', { msgKey: 'sampleActionCard6', msgParam: '{"title":"no","text":"yes"}' }],
  ["a work notification's card", { msg: { msgtype: 'action_card', action_card: { title: 'no', markdown: 'yes' } } }],
])('finds the reply in %s', async (_, record) => {
  for (const text of [jsonLines(record), JSON.stringify(record, null, 2)]) {
    expect(await entries(text)).toMatchObject([{ type: 'reply', text: 'yes' }]);
  }
});

const langChain = (name, content) => ({ lc: 1, id: ['langchain', 'schema', 'messages', name], kwargs: { content } });

test.each([
  [
    'Gemini contents',
    {
      key: 'k',
      request: {
        contents: [
          { role: 'user', parts: [{ text: 'Why?' }] },
          { role: 'model', parts: [{ text: 'yes' }] },
        ],
      },
    },
  ],
  [
    'ShareGPT',
    {
      id: 'k',
      conversations: [
        { from: 'human', value: 'Why?' },
        { from: 'observation', value: 'no' },
        { from: 'gpt', value: 'yes' },
      ],
    },
  ],
  [
    "the Responses API's input",
    { id: 'k', input: [{ role: 'user', content: [{ type: 'input_text', text: 'Why?' }] }, assistant('yes')] },
  ],
  [
    'an input that is a string',
    { id: 'k', input: 'Why?', output: [assistant([{ type: 'output_text', text: 'yes' }])] },
  ],
  [
    'promptfoo',
    {
      evalId: 'e',
      results: { version: 3, results: [{ prompt: { raw: 'Why?', label: 'k' }, response: { output: 'yes' } }] },
    },
  ],
  ['a question and its answer', { id: 'k', question: 'Why?', answer: 'yes' }],
  ['a prompt and its response', { id: 'k', Prompt: 'Why?', Response: 'yes' }],
  ['Alpaca', { id: 'k', instruction: 'Why?', input: '', output: 'yes' }],
  ['Chinese keys', { id: 'k', 问题: 'Why?', 回答: 'yes' }],
  ["Dify's history", { data: [{ id: 'k', conversation_id: 'c', query: 'Why?', answer: 'yes' }] }],
  ['a LangSmith chain', { id: 'k', run_type: 'chain', inputs: { question: 'Why?' }, outputs: { output: 'yes' } }],
  [
    'a LangSmith model run',
    {
      id: 'k',
      run_type: 'llm',
      inputs: { messages: [[langChain('AIMessage', 'no'), langChain('HumanMessage', 'Why?')]] },
      outputs: { generations: [[{ text: 'yes', message: langChain('AIMessage', 'yes') }]] },
    },
  ],
])('finds the reply, its question and its label in %s', async (_, record) => {
  expect(await entries(jsonLines(record))).toMatchObject([{ text: 'yes', question: 'Why?', label: 'k' }]);
});

test.each([
  ['a blank reply', assistant(' \n'), 'empty'],
  ['a null reply', { choices: [{ message: assistant(null) }] }, 'empty'],
  ['a candidate without parts', { candidates: [{ content: { role: 'model' } }] }, 'empty'],
  ['an empty answer', { question: 'Why?', answer: '' }, 'empty'],
  ['another shape', { error: 'timeout' }, 'unread'],
  ['a question without an answer', { messages: [{ role: 'user', content: 'Why?' }] }, 'unread'],
  ['two keys that could be the reply', { question: 'Why?', answer: 'a', response: 'b' }, 'unread'],
  ["a user's message", { role: 'user', content: 'Why?' }, undefined],
  ['a call of a tool', { ...assistant(null), tool_calls: [{ id: 'c' }] }, undefined],
])('in a log, %s is accounted for', async (_, record, type) => {
  const sound = { question: 'How?', answer: 'So.' };
  const types = async (...records) => (await entries(jsonLines(...records))).map((entry) => entry.type);
  expect(await types(sound, record)).toEqual(['reply', type].filter(Boolean));
  expect(await types(record, sound)).toEqual([type, 'reply'].filter(Boolean));
});

test('a tool call between two blocks starts a paragraph', async () => {
  const content = [block('Looking.'), { type: 'server_tool_use' }, block('It'), block(' '), block('is.')];
  expect(await numbered(jsonLines(assistant(content)))).toEqual(['1 Looking.\n\nIt is.']);
});

test('an array of strings is a log once one has several lines, or the user names it', async () => {
  const texts = ['a "[', 'b\nc', '{d'];
  for (const log of [
    JSON.stringify(texts),
    JSON.stringify(texts, null, 2),
    texts.map((text) => JSON.stringify(text)).join('\n'),
  ])
    expect(await numbered(log)).toEqual(['1 a "[', '2 b\nc', '3 {d']);
  expect(await read('["a", "b"]')).toEqual([]);
  expect(await Readable.from(streamLog(Readable.from(['["a", "b"]']), {}, true)).toArray()).toHaveLength(2);
});

test.each([
  '{"from":"a@example.com","value":"1","inputs":[],"outputs":[],"input":"src","answer":"42"}',
  '{"name":"a","content":"text","messages":{"hello":"Hello"}}',
  '{"choices":[{"text":"Paris"}]}',
  '{"msgtype":"text","text":{"content":"plain"}}',
  '// settings\n{\n  "a": 1,\n}',
  '{"a":1}\n{"a":\n',
  '[1, "two", null]',
  JSON.stringify([1, 'C:\\new', ['a', '\n']], null, 2),
  '['.repeat(50_000) + ']'.repeat(50_000),
  '',
])('JSON that is not a log gives nothing (%#)', async (text) => {
  expect(await read(text)).toEqual([]);
});

test.each([
  ['result.answer', ['a']],
  ['$.turns[].say', ['b', 'c']],
  ['turns.say', ['b', 'c']],
  ['turns[0].say', ['b']],
  ['turns.-1.say', ['c']],
  ['constructor.name', []],
])('the field %s', async (field, texts) => {
  const record = { result: { answer: 'a' }, turns: [{ say: 'b' }, { say: 'c' }], messages: [assistant('no')] };
  expect((await entries(jsonLines(record), field)).map(({ text }) => text)).toEqual(texts);
});

test('records are numbered by line, or by place in an array, and a broken one stops nothing', async () => {
  const [a, b] = [assistant('a'), assistant('b')];
  expect(await numbered(jsonLines('oops', a, '', '{"role":', b))).toEqual(['1 broken', '2 a', '4 broken', '5 b']);
  expect(await numbered(jsonLines('{"role":"assi', a).replaceAll('\n', '\r\n'))).toEqual(['1 broken', '2 a']);
  expect(await numbered(jsonLines([a], [b]))).toEqual(['1 a', '2 b']);
  expect(await numbered(JSON.stringify([a, {}, b], null, 2))).toEqual(['1 a', '2 unread', '3 b']);
  expect(await numbered([a, b].map((record) => JSON.stringify(record, null, 2)).join('\n'))).toEqual(['1 a', '2 b']);
  expect(await numbered(`// Exported\n${JSON.stringify(a, null, 2)}`)).toEqual(['1 a']);
  expect(await numbered(jsonLines('[INFO] started', a))).toEqual(['1 broken', '2 a']);
  expect(await numbered('{"role":"assistant","content":"cut')).toEqual(['1 broken']);
});

test('a reply has the question before it, also from an earlier record', async () => {
  const toolResult = { role: 'user', content: [{ type: 'tool_result', content: 'no' }] };
  const log = jsonLines({ role: 'user', content: [block('Why?')] }, toolResult, assistant('a'), assistant('b'));
  expect((await entries(log)).map(({ question }) => question)).toEqual(['Why?', undefined]);
});

test('earlier records give the quote of an inbound message', async () => {
  const asking = (id) => ({ originalMsgId: id, senderNick: 'A', text: { content: '@bot Why?', isReplyMsg: true } });
  const log = jsonLines(
    { msgId: '1', ...assistant('Because.') },
    { msgId: '2', text: { content: 'Hello' } },
    asking('1'),
    asking('2'),
    asking('3'),
  );
  expect((await entries(log)).slice(2)).toMatchObject([
    { quote: 'Because.', question: 'Why?', sender: 'A' },
    { quote: 'Hello' },
    { lost: 'not-found' },
  ]);
});

test('where the chunks end makes no difference', async () => {
  const text = fc.string({ unit: fc.constantFrom(...'a"\\{}[]\n你') }).map((noise) => `x${noise}`);
  const layouts = fc.constantFrom(
    (records) => jsonLines(...records).replaceAll('\n', '\r\n'),
    (records) => JSON.stringify(records),
    (records) => JSON.stringify(records, null, 1).replaceAll('\n', '\r\n'),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(text), layouts, fc.integer({ min: 1, max: 9 }), async (some, layout, size) => {
      const texts = ['x'.repeat(5000), ...some];
      const log = layout(texts.map(assistant));
      const records = await read([log.slice(0, 4990), ...log.slice(4990).match(new RegExp(`[^]{1,${size}}`, 'g'))]);
      expect(records.map(({ entries }) => entries[0].text)).toEqual(texts);
      for (const { start, end, source, line } of records) {
        expect(log.slice(start, end)).toBe(source);
        expect(log.slice(0, start).split('\n')).toHaveLength(line);
      }
    }),
    { seed: 6, numRuns: 60 },
  );
});

test('a stream gives a record before it reads on', async () => {
  async function* chunks() {
    yield jsonLines(assistant('first'));
    throw new Error('read too far');
  }
  expect((await streamLog(chunks()).next()).value.entries[0].text).toBe('first');
});

test('tells a log from Markdown by its start', () => {
  expect([jsonLines(assistant('a')), '[MSG] a', '{{ a }}', '{"a":1}', '[\n'].map((head) => startsAsLog(head))).toEqual([
    true,
    false,
    false,
    undefined,
    undefined,
  ]);
});

test.each([
  ['a string', 'Why?'],
  ['content', [block('Why?')]],
  ['steps', [{ type: 'user_input', content: [block('Why?')] }]],
])("an Interaction's question may be %s", async (_, input) => {
  const record = { input, steps: [{ type: 'model_output', content: [block('So.')] }] };
  expect(await entries(jsonLines(record))).toMatchObject([{ question: 'Why?', text: 'So.' }]);
});
