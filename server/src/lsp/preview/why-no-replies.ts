import { speaker } from '../../engine/service';
import { whyNoLog } from '../../inputs/logs/stream';
import type { OpenDocument } from '../open-document';

export function whyNoReplies({ name, text, config: { settings } }: OpenDocument): string {
  const say = speaker(settings.locale);
  const why = whyNoLog(text.getText(), settings);
  return name + say(': ', '：') + why(say, say('the .chatmd.json key "field"', '.chatmd.json 的 "field"'));
}
