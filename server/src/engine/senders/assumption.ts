import type { Settings } from '../options/settings';
import { platformName } from '../targets';
import { closedUp, speaker } from '../text/locale';
import { isDirect, senderName } from './names';

/** One line that says whom a preview takes for the sender. */
export function senderLine(settings: Settings): string {
  const { sender, target, parseMode, locale } = settings;
  const say = speaker(locale);
  const name = senderName(sender, say);
  const mode = parseMode === 'none' ? say('plain text', '纯文本') : target === 'telegram' && parseMode;
  const platform = platformName(target, say) + (mode && isDirect(settings) ? say(` (${mode})`, `（${mode}）`) : '');
  return isDirect(settings)
    ? say(
        `${name} posts this to ${platform} as it is: nothing is converted or split.`,
        closedUp(`由 ${name} 原样发送到 ${platform}，不转换也不分条。`),
      )
    : say(
        `${name} converts this for ${platform} and splits it.`,
        closedUp(`由 ${name} 转换并分条后发送到 ${platform}。`),
      );
}
