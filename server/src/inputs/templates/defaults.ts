import { basename } from 'node:path';
import type { Options } from '../../engine/service';
import type { FileType } from '../file-type';
import { isRequestTemplate, recognise, requestTarget } from './recognise';

/** Enough of a reply to tell a template by. This runs on every keystroke. */
const SAMPLE = 16_384;
const PROMPT_NAME = /\.prompt(?:y$|\.)/i;

/** The options that follow from a template's text, under those that are `chosen`. What a direct sender posts is a reply. */
export function templateDefaults(type: FileType, path: string | undefined, text: string, chosen: Options): Options {
  const isTemplate = type.format === 'template' || (type.format === 'markdown' && type.kind === 'reply');
  if (!isTemplate || PROMPT_NAME.test(path ?? '') || chosen.sender === 'chatmd' || chosen.kind === 'prompt') return {};
  // A reply may well be about a template, and quote it in code.
  const told = recognise(
    type.format === 'template' ? text : withoutCode(text.slice(0, SAMPLE)),
    basename(path ?? ''),
    chosen,
  );
  if (type.format === 'template' && isRequestTemplate(text))
    return { kind: 'reply', sender: 'direct', target: requestTarget(text) };
  return (chosen.sender ?? told?.sender) ? { kind: 'reply', ...told } : {};
}

export const withoutCode = (text: string): string => text.replace(/(```|~~~)[^]*?(?:\1|$)|`[^`\n]*`/g, '');
