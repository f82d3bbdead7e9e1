// Which rules apply to a text that is posted as it is. Nothing repairs it, so what is a note elsewhere is a problem here.
import { readsMarkdown } from '../../receive/read';
import type { Post } from '../../senders/post';
import type { Rule } from '../rule';
import { lostLineBreaks } from './line-breaks';
import { tooLong } from './too-long';

const ON_ANY_PLATFORM = ['refused-message', 'foreign-syntax', 'unescaped-value', 'missing-keyword', 'literal-newline'];
const OF_MARKDOWN = [
  'glued-rule',
  'glued-fence',
  'nested-fence',
  'unclosed-fence',
  'ambiguous-heading',
  'heading-space',
  'displaced-front-matter',
  'unclosed-emphasis',
  'accidental-emphasis',
  'runaway-link',
  'broken-table',
  'local-image',
];

/** They find what `deliver` would remove, and their own words say that it is. */
const REWORDED: Partial<Record<string, [english: string, chinese: string]>> = {
  'leaked-reasoning': [
    "A model's reasoning or tool call is posted as it is, so the reader sees it.",
    '模型的思考过程或工具调用会原样发出，读者会看到。',
  ],
  'wrapped-reply': [
    'The whole message is inside a code fence, so the reader sees raw Markdown.',
    '整条消息都在代码围栏里，读者会看到 Markdown 原文。',
  ],
};

/** `rule` as it applies to `post`, if it does. */
export function forDirectSender(rule: Rule, post: Post): Rule | undefined {
  const { id, check } = rule;
  if (post.origin?.type === 'template' && post.origin.isBody) return id === 'unescaped-value' ? rule : undefined;
  const isMarkdown = readsMarkdown(post.settings);
  const wording = REWORDED[id];
  if (id === 'message-too-long') return { ...rule, severity: 'error', check: () => tooLong(post) };
  if (id === 'collapsed-line-break' && isMarkdown) return { ...rule, severity: 'warning', check: lostLineBreaks };
  if (wording && (isMarkdown || id !== 'wrapped-reply'))
    return {
      ...rule,
      check: (parsed, sending) =>
        Array.from(check(parsed, { ...sending, plan: sending.delivered }), (found) => ({
          ...found,
          message: parsed.env.say(...wording),
        })),
    };
  return ON_ANY_PLATFORM.includes(id) || (isMarkdown && OF_MARKDOWN.includes(id)) ? rule : undefined;
}
