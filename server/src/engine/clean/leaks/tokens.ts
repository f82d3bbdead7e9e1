// The tags and tokens with which models mark what is not for the reader. Those of open models are from their chat templates.
import { byPosition, disjoint } from '../../text/edits';
import type { Range } from '../../types';

/** `answer` tags stand around what is for the reader, and `end` tokens end a turn. Both take only themselves. */
export type Leak = 'reasoning' | 'tool' | 'citation' | 'answer' | 'end';

export interface Token extends Range {
  leak: Leak;
  /** The same for an opener and its closer. */
  name: string;
  /** `ends`: a closer that means nothing without its opener. */
  role: 'opens' | 'closes' | 'ends' | 'alone';
}

type Form = Omit<Token, keyof Range> & { pattern: RegExp };

const form = (pattern: RegExp, leak: Leak, role: Token['role'], name: string = leak): Form => ({
  pattern: new RegExp(pattern, `g${pattern.flags}`),
  leak,
  role,
  name,
});

const pair = (leak: Leak, opener: RegExp, closer: RegExp, name?: string): Form[] => [
  form(opener, leak, 'opens', name),
  form(closer, leak, 'closes', name),
];

/** Such as `<think>`, `<seed:think>` and `<｜DSML｜invoke name="a">`. The pattern's first group is the name. */
function elements(leak: Leak, names: string, prefix = String.raw`(?:\w{1,12}:)?`): Form[] {
  const miniMax = String.raw`(?:\]<\]minimax\[>\[)?`;
  const opener = new RegExp(String.raw`${miniMax}<${prefix}(${names})(?: \w+="[^"<>\r\n]{0,200}"){0,5} ?>`, 'i');
  return pair(leak, opener, new RegExp(`</${prefix}(${names}) ?>`, 'i'));
}

/** Those of OpenAI's models, with their private-use brackets or after a copy has lost them. */
const CITATIONS = [
  /【\d{1,4}(?::\d{1,4})?†[^【】\r\n]{0,200}】/,
  /\ue200(?:file)?cite\ue202[^\ue200\ue201\r\n]{0,400}(?:\ue201|$)/,
  /(?:file)?cite(?:turn\d{1,4}[a-z]{2,10}\d{1,4})+/,
  /:?contentReference\[oaicite:\d{1,4}\]\{index=\d{1,4}\}/,
];

const FORMS: Form[] = [
  ...elements('reasoning', 'think|thinking|thought|reasoning|reflection|scratchpad|inner_monologue|思考(?:过程)?'),
  ...elements('tool', 'tool_calls?|tool_use|tool_code|tool_response|tool_result|function_calls?|function_results?'),
  ...elements('tool', '(?:function_|tool_)?calls|invoke', '[|｜]{1,2}DSML[|｜]{1,2} ?'),
  ...elements('answer', 'answer|final'),
  ...pair(
    'reasoning',
    /◁think▷|\[THINK\]|<\|(?:begin_of_thought|START_THINKING|inner_prefix)\|>|<\|open\|>think<\|sep\|>|<\|channel>thought|(?:<\|start\|>assistant)?<\|channel\|>analysis<\|message\|>/,
    /◁\/think▷|\[\/THINK\]|<\|(?:end_of_thought|END_THINKING|inner_suffix)\|>|<\|close\|>think<\|sep\|>|<channel\|>|(?:<\|start\|>assistant)?<\|channel\|>final<\|message\|>/,
  ),
  ...pair(
    'tool',
    /\[TOOL_CALLS\]|<[|｜]tool[▁_]calls[▁_](?:section_)?begin[|｜]>|<\|(?:START_ACTION|tool_call_start|tools_prefix|python_tag)\|>|<\|tool_call>|<\|open\|>tools<\|sep\|>|(?:<\|start\|>assistant)?(?: ?to=[\w.-]{1,80})?<\|channel\|>commentary(?: to=| json)/,
    /<[|｜]tool[▁_]calls[▁_](?:section_)?end[|｜]>|<\|(?:END_ACTION|tool_call_end|tools_suffix|eom_id|call)\|>|<tool_call\|>|<\|close\|>tools<\|sep\|>/,
  ),
  ...pair('tool', /<function=[\w.-]{1,80}>/, /<\/function>/, 'function').map(needsOpener),
  // Open WebUI's and Dify's.
  ...pair(
    'reasoning',
    /<details(?: type="reasoning"[^<>]{0,200}>| style="[^<>]{0,200}>\s{0,40}<summary> ?Thinking\.\.\. ?<\/summary>)/,
    /<\/details>/,
    'details',
  ).map(needsOpener),
  ...pair(
    'answer',
    /<\|(?:begin_of_solution|START_RESPONSE)\|>|<\|open\|>response<\|sep\|>/,
    /<\|(?:end_of_solution|END_RESPONSE)\|>|<\|close\|>(?:response|message)<\|sep\|>/,
  ),
  form(
    /<\|(?:return|im_end|eot_id|endoftext|end_of_msg)\|>|<｜end▁of▁sentence｜>|<end_of_turn>|<turn\|>/,
    'end',
    'alone',
  ),
  form(new RegExp(`(?:${CITATIONS.map(({ source }) => source).join('|')})+`), 'citation', 'alone'),
];

/** For a closer that has other uses. */
function needsOpener(each: Form): Form {
  return each.role === 'closes' ? { ...each, role: 'ends' } : each;
}

export const MAY_HOLD_TOKEN = /<[\w/|｜思]|[◁†\ue200]|THINK\]|TOOL_CALLS|citeturn|oaicite/;

/** The beginnings of those tokens that do not look unfinished, as one with an open bracket does. */
export const HALF_TOKEN = new RegExp(
  [
    /<\|(?:start|channel|open|close)\|?>[\w =.-]{0,100}/,
    /\b(?:file)?cite|(?:file)?cite(?:turn\d{1,4}[a-z]{2,10}\d{1,4}){0,20}t(?:u|ur|urn\d{0,4}[a-z]{0,10})?/,
    /<details style="[^<>]{0,200}>\s{0,40}(?:<summary> ?(?:T[a-z.]{0,10} ?)?)?/,
    /:content(?:R[a-z]{0,7})?/,
    /:?contentReference(?:\[[\w:]{0,12}(?:\](?:\{[\w=]{0,10})?)?)?/,
  ]
    .map(({ source }) => source)
    .join('|'),
);

export function tokensIn(text: string): Token[] {
  const tokens = FORMS.flatMap(({ pattern, leak, role, name }) =>
    Array.from(text.matchAll(pattern), ({ index: start, 0: source, 1: element }) => ({
      start,
      end: start + source.length,
      leak,
      role,
      name: element ? `<${element.toLowerCase()}` : name,
    })),
  );
  return disjoint(tokens.sort(byPosition));
}
