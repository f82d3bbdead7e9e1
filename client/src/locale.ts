import { env } from 'vscode';
import { localeOf, speaker } from '../../server/src/protocol';

/** Picks the wording for the editor's display language. */
export const say = speaker(localeOf(env.language));
