import { listField, stringField } from '../../engine/service';

const ASSISTANT = /^(?:assistant|model|model_output|ai|gpt|chatgpt|bot|chatbot|助手)$/i;
const USER = /^(?:user|user_input|human|用户)$/i;

/** Who a name such as "Assistant", "gpt" or "human" stands for. Nothing for the system, a tool or anyone else. */
export function roleNamed(name: unknown): 'assistant' | 'user' | undefined {
  if (typeof name !== 'string') return undefined;
  return ASSISTANT.test(name.trim()) ? 'assistant' : USER.test(name.trim()) ? 'user' : undefined;
}

/** Whether a message, or an item of the Responses API, is the call of a tool or its result. It needs no text. */
export function concernsTool(message: unknown): boolean {
  return (
    /_call(?:_output)?$|^tool(?:_|$)/.test(stringField(message, 'type') ?? '') ||
    [[], ['additional_kwargs']].some(
      (keys) =>
        listField(message, ...keys, 'tool_calls').length > 0 ||
        /\w/.test(stringField(message, ...keys, 'tool_calls') ?? '') ||
        stringField(message, ...keys, 'function_call', 'name') !== undefined,
    )
  );
}
