// Where the services and tools that write logs keep what was said.
import { field, isRecord, listField, stringField } from '../../engine/service';
import type { JsonPath } from '../json/outline';
import { isBlank, MAX_DEPTH, textsOf } from './content';
import { labelOf } from './label';
import { namesReply, questionIn } from './names';
import { PLATFORM_SHAPES } from './platforms';
import { concernsTool, roleNamed } from './role';
import { answering, lastQuestion, replied, said, type Shape, type Turn } from './turn';

/** Keys that lead towards messages: lists of them, and the envelopes of APIs, batch files and transcripts. */
const ENVELOPES = new Set([
  ...['messages', 'choices', 'candidates', 'contents', 'conversation', 'conversations', 'history', 'input', 'output'],
  ...['message', 'msg', 'kwargs', 'request', 'params', 'response', 'result', 'results', 'body', 'data', 'payload'],
  'interaction',
]);
/** Lists of what a model answered, whose items need no role. */
const ANSWERS = new Set<unknown>(['choices', 'candidates']);

/** What was said in one record, in order. */
export const turnsOf = (record: unknown): Turn[] => (isBareText(record) ? replied(record, []) : search(record, []));

/** What a record says if it is known to be a log's: an `output` or an `answer` alone may be anything. */
export const guessedTurnsOf = (record: unknown): Turn[] =>
  isRecord(record) && !isMessage(record) ? answering(questionIn(record), namedReply(record, [])) : [];

/** One message of a conversation that has a record for each. It need not be the assistant's. */
export const isMessage = (record: unknown): boolean =>
  [record, field(record, 'message')].some((each) => isRecord(each) && speakerOf(each, []) !== undefined);

/** A string, or a list of them: nothing in it says that a model wrote it. */
export const isBareText = (record: unknown): boolean => [record].flat().every((item) => typeof item === 'string');

function search(value: unknown, path: JsonPath, speakerAround?: unknown): Turn[] {
  if (path.length > MAX_DEPTH) return [];
  if (Array.isArray(value)) return value.flatMap((item, index) => search(item, [...path, index]));
  if (!isRecord(value)) return [];
  for (const shape of SHAPES) {
    const turns = shape(value, path);
    if (turns) return turns;
  }
  const speaker = speakerOf(value, path) ?? speakerAround;
  const key = ['content', 'parts', ...('from' in value ? ['value'] : [])].find((name) => value[name] !== undefined);
  if (concernsTool(value) && isBlank(key === undefined ? null : value[key])) return [{ role: 'action' }];
  if (speaker !== undefined && key !== undefined) return message(speaker, value[key], [...path, key]);
  const turns = Object.keys(value).flatMap((name) =>
    ENVELOPES.has(name) ? search(value[name], [...path, name], speaker) : [],
  );
  if (speaker === undefined && turns.every(({ role }) => role === 'user')) {
    const exchange = namedExchange(value, path, lastQuestion(turns));
    if (exchange.length > 0) return exchange;
  }
  // The Responses API takes a lone question as a string.
  return answering(stringField(value, 'input') ?? stringField(value, 'request', 'input'), turns);
}

function speakerOf(value: Record<string, unknown>, path: JsonPath): unknown {
  // LangChain names a message's class: ["langchain", "schema", "messages", "AIMessage"].
  const className = /^(\w+)Message(?:Chunk)?$/.exec(String(listField(value, 'id').findLast(isBareText)))?.[1];
  const isAnswer = ANSWERS.has(path.at(-2)) || (path.length === 0 && hasTextBlocks(value));
  const sender = 'value' in value || 'content' in value ? value.from : undefined;
  return value.role ?? sender ?? roleNamed(value.type) ?? className ?? (isAnswer ? 'assistant' : undefined);
}

/** Anthropic's content blocks, saved without the role. */
function hasTextBlocks({ type = 'message', content }: Record<string, unknown>): boolean {
  return type === 'message' && Array.isArray(content) && content.some((part) => field(part, 'type') === 'text');
}

function message(speaker: unknown, content: unknown, path: JsonPath): Turn[] {
  const role = roleNamed(speaker);
  if (role === 'assistant') {
    const replies = replied(content, path);
    return replies.length > 0 ? replies : [{ role: 'action' }];
  }
  const texts = role ? textsOf(content, path) : [];
  return texts.length > 0 ? [{ role: 'user', text: texts.map(({ text }) => text).join('\n\n') }] : [];
}

/** A question and its reply under the names that a table's columns have. Any program has an `input` and a `user`. */
function namedExchange(value: Record<string, unknown>, path: JsonPath, asked: string | undefined): Turn[] {
  const replies = namedReply(value, path);
  if (replies.length === 0) return [];
  const isTelling = asked ?? questionIn({ ...value, input: undefined, user: undefined });
  const turns = isTelling ? answering(asked ?? questionIn(value), replies) : [];
  return path.length > 0 ? labelled(value, turns) : turns;
}

/** When several keys fit, none is guessed. */
function namedReply(value: Record<string, unknown>, path: JsonPath): Turn[] {
  const [key, ...rivals] = Object.keys(value).filter(
    (name) => (typeof value[name] === 'string' || value[name] === null) && namesReply(name),
  );
  return key === undefined || rivals.length > 0 ? [] : replied(value[key], [...path, key]);
}

/** One of many exchanges in a record has a name of its own. */
const labelled = (exchange: unknown, turns: Turn[]): Turn[] =>
  turns.map((turn) => (turn.role === 'assistant' ? { ...turn, label: labelOf(exchange) } : turn));

/** A quiz has "choices" with "text" too, but no "finish_reason". */
const completion: Shape = (value, path) =>
  typeof value.text === 'string' && 'finish_reason' in value ? replied(value.text, [...path, 'text']) : undefined;

const promptfooResult: Shape = (value, path) => {
  const output = stringField(value, 'response', 'output');
  if (output === undefined || !['prompt', 'vars', 'testCase', 'success'].some((key) => key in value)) return undefined;
  const values = isRecord(value.vars) ? Object.values(value.vars) : [];
  const variables =
    values.map((each) => (typeof each === 'string' ? each : JSON.stringify(each))).join(', ') || undefined;
  const replies = replied(output, [...path, 'response', 'output']).map((turn) => ({ ...turn, variables }));
  return labelled(value, answering(stringField(value, 'prompt', 'raw'), replies));
};

const difyMessage: Shape = (value, path) => {
  if (typeof value.answer !== 'string' || !['conversation_id', 'message_id', 'query'].some((key) => key in value))
    return undefined;
  return labelled(value, answering(stringField(value, 'query'), replied(value.answer, [...path, 'answer'])));
};

/** A workflow's author names its outputs. */
const difyWorkflowRun: Shape = ({ workflow_id, outputs }, path) => {
  if (workflow_id === undefined || !isRecord(outputs)) return undefined;
  return Object.entries(outputs).flatMap(([name, output]) =>
    typeof output === 'string' ? said(textsOf(output, [...path, 'outputs', name])) : [],
  );
};

/** What a LangChain model returns. Each generation has its text twice: here, and in its `message`. */
const langChainResult: Shape = (value, path) => {
  if (!Array.isArray(value.generations)) return undefined;
  const generated = (item: unknown, at: JsonPath) => {
    const texts = textsOf(stringField(item, 'text'), [...at, 'text']);
    return texts.length > 0 ? said(texts) : search(field(item, 'message'), [...at, 'message'], 'assistant');
  };
  return value.generations.flatMap((batch: unknown, index) =>
    Array.isArray(batch)
      ? batch.flatMap((item, choice) => generated(item, [...path, 'generations', index, choice]))
      : generated(batch, [...path, 'generations', index]),
  );
};

/** A run or a dataset's example. Its inputs repeat the conversation so far, so they give only the question. */
const langSmithRun: Shape = (value, path) => {
  const { inputs, outputs, run_type: type = 'chain' } = value;
  if (!isRecord(outputs) || !(isRecord(inputs) || 'run_type' in value)) return undefined;
  if (typeof type !== 'string' || !/^(?:llm|chain)$/i.test(type)) return [{ role: 'action' }];
  const messages = search(outputs, [...path, 'outputs']);
  const key = ['output', 'answer', 'response', 'result', 'text'].find((name) => typeof outputs[name] === 'string');
  const hasText = messages.some((turn) => 'text' in turn && turn.text !== '');
  const turns = hasText || !key ? messages : replied(outputs[key], [...path, 'outputs', key]);
  const question =
    lastQuestion(search(inputs, [...path, 'inputs'])) ??
    ['input', 'question', 'query'].map((name) => stringField(inputs, name)).find(Boolean);
  return labelled(value, answering(question, turns));
};

/** Gemini's Interactions API has a list of `steps`. Its first version had one of content, in `outputs`. */
const geminiInteraction: Shape = (value, path) => {
  const { input, steps, outputs } = value;
  const hasSteps = Array.isArray(steps) && steps.some((step) => field(step, 'type') === 'model_output');
  const hasOutputs =
    ['object', 'model', 'agent', 'role', 'status'].some((key) => key in value) &&
    listField(value, 'outputs').some(
      (part) => field(part, 'type') === 'text' && stringField(part, 'text') !== undefined,
    );
  if (!hasSteps && !hasOutputs) return undefined;
  const question = lastQuestion(search(input, [])) ?? lastQuestion(message('user', input, []));
  const turns = hasSteps ? search(steps, [...path, 'steps']) : message('model', outputs, [...path, 'outputs']);
  return answering(question, turns);
};

const SHAPES = [
  ...PLATFORM_SHAPES,
  completion,
  promptfooResult,
  difyMessage,
  difyWorkflowRun,
  langChainResult,
  langSmithRun,
  geminiInteraction,
];
