import { env } from 'vscode';
import { localeOf, speaker } from '../../server/src/protocol';

export const locale = localeOf(env.language);

/** Picks the wording for the editor's display language. */
export const say = speaker(locale);
