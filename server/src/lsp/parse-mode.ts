import { isDirect, type ParseMode, type Settings } from '../engine/service';

/** The parse mode, where it is the user's to choose: only Telegram has several, and our own sender always uses HTML. */
export const openParseMode = (settings: Settings): ParseMode | undefined =>
  settings.target === 'telegram' && isDirect(settings) ? settings.parseMode : undefined;
