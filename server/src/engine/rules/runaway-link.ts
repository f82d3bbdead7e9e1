import { reporting } from './deviations';
import type { Rule } from './rule';

export const runawayLink: Rule<'runaway-link'> = {
  id: 'runaway-link',
  summary: 'An address that swallows the Chinese after it, loses its last underscore, or has a space in it.',
  severity: 'warning',
  scope: 'reply',
  check: reporting({
    'address-end': (say, [added]) => [
      Number(added) > 0
        ? say(
            'The "_" at the end of a bare address is left out of the link. Mark its end.',
            '裸链接末尾的“_”不会被算进链接里。请标明链接的结尾。',
          )
        : say(
            'A bare address ends only at a space, so the text after this one becomes part of the link. Mark its end.',
            '裸链接遇到空格才结束，后面的文字会被算进链接里。请标明链接的结尾。',
          ),
      say('End the link here', '在这里结束链接'),
    ],
    'spaced-address': (say) => [
      say(
        'This is not a link, because its address has a space. Write %20.',
        '地址中有空格，这里不会成为链接。请写成 %20。',
      ),
      say('Encode the spaces', '对空格编码'),
    ],
  }),
};
