// Pieces of a streamed reply. Each is cut anywhere, so checking one as a reply would give false findings and counts.
import { field, figure, isRecord, listField, stringField, type Say } from '../../engine/service';

/** What a record is to a stream. The last piece of some looks like a whole reply, and is told by those before it. */
export interface StreamPart {
  stream: string;
  isOpen: boolean;
}

const EVENT: StreamPart = { stream: 'events', isOpen: true };
const EVENT_TYPE = /[._]delta$|^message_st(?:art|op)$|^content_block_/;
const ENVELOPES = [[], ['data'], ['response'], ['chunk'], ['event'], ['kwargs']];
/** Only a real response has these, so only its lack of a finish reason means something. */
const GEMINI_KEYS = ['responseId', 'response_id', 'usageMetadata', 'usage_metadata', 'modelVersion', 'model_version'];

export function streamPartOf(record: unknown): StreamPart | undefined {
  for (const path of ENVELOPES) {
    const value = field(record, ...path);
    const first: unknown = Array.isArray(value) ? value[0] : value;
    const part = isRecord(first) ? partIn(first) : undefined;
    // A list holds its own last piece.
    if (part) return Array.isArray(value) && part.isOpen ? EVENT : part;
  }
  return undefined;
}

function partIn(value: Record<string, unknown>): StreamPart | undefined {
  const [choice] = listField(value, 'choices');
  const [candidate] = listField(value, 'candidates');
  const type = stringField(value, 'type') ?? stringField(value, 'event_type');
  // OpenAI, Anthropic and Gemini's Interactions; Dify, whose whole answer has metadata.
  if (
    (field(choice, 'delta') && !field(choice, 'message')) ||
    (type !== undefined && EVENT_TYPE.test(type)) ||
    (/^(?:agent_)?message$/.test(stringField(value, 'event') ?? '') && 'task_id' in value && !('metadata' in value))
  )
    return EVENT;
  if (value.type === 'AIMessageChunk') {
    const isOpen = !['finish_reason', 'stop_reason'].some((key) => field(value, 'response_metadata', key));
    return { stream: `langchain ${stringField(value, 'id') ?? ''}`, isOpen };
  }
  if (typeof value.done === 'boolean' && 'model' in value) return { stream: 'ollama', isOpen: !value.done };
  if (isRecord(candidate) && GEMINI_KEYS.some((key) => key in value)) {
    const id = stringField(value, 'responseId') ?? stringField(value, 'response_id') ?? '';
    return { stream: `gemini ${id}`, isOpen: !(candidate.finishReason ?? candidate.finish_reason) };
  }
  if (value.object !== 'text_completion' || !isRecord(choice)) return undefined;
  return { stream: `completion ${stringField(value, 'id') ?? ''}`, isOpen: choice.finish_reason === null };
}

export const fragmentsNote = (count: number, say: Say): string =>
  say(
    `Skipped ${figure(count)} ${count === 1 ? 'fragment' : 'fragments'} of streamed replies. Only whole replies are checked`,
    `已跳过 ${figure(count)} 个流式回复的片段。只有完整的回复才会被检查`,
  );
