// What WhatsApp draws: Slack's styles, but no entities and no labelled links.
import { element, text } from '../elements';
import { bareAddress, type Syntax } from './scan';
import { STYLES } from './slack';

export const whatsapp: Syntax = {
  blocks: [
    [/```\n?([^]+?)\n?```\n?/y, ([, code = '']) => element('pre', [element('code', [text(code)])])],
    [
      /(?<=^|\n)(?:> .*\n?)+/y,
      ([quoted = ''], { inline }) => element('blockquote', inline(quoted.replace(/^> /gm, ''))),
    ],
  ],
  inlines: [[/`([^`\n]+)`/y, ([, code = '']) => element('code', [text(code)])], ...STYLES, bareAddress()],
};
