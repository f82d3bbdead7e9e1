import { draws, isVerbatim, platformName } from '../../targets';
import { linesOf } from '../../text/lines';
import { closedUp, speaker } from '../../text/locale';
import { formsOf } from './forms';
import { perSketch } from './reading';

const LAST_WORD = /\S{1,12}$/u;
const ENDS_ITSELF = /^\s*(?:#{1,6}\s|[-*_=\s]*$|\|)|(?: {2}|\\|<br\s*\/?>\s*)$/i;
const STARTS_BLOCK = /^[\s>]*(?:$|#{1,6}\s|[-*+]\s|\d+[.)]\s|[-*_=]{3,}\s*$|\||```)/;

/** The single newlines that the platform shows as a space. Feishu only may ignore one, so it gets no finding. */
export const lostLineBreaks = perSketch(({ sketch, rewriter }, post) => {
  const { settings } = post;
  if (draws(settings, 'newline') || draws(settings, 'break-tag') || isVerbatim(settings)) return [];
  const say = speaker(settings.locale);
  const label = platformName(settings.target, say);
  const message = say(
    `One newline does not break the line in ${label}, so the next line runs on. Write a line break, or leave an empty line.`,
    closedUp(`在 ${label} 里单个换行不会换行，下一行会接在后面。请写上换行符，或者空一行。`),
  );
  const lines = linesOf(sketch.text);
  return lines.flatMap(({ text, end }, index) => {
    const next = lines[index + 1]?.text ?? '';
    const opensQuote = /^\s*>/.test(next) && !/^\s*>/.test(text);
    // Inside a fence, the newline is hidden with the code.
    if (ENDS_ITSELF.test(text) || STARTS_BLOCK.test(next) || opensQuote || !/[\r\n]/.test(rewriter.prose.charAt(end)))
      return [];
    // Right before the newline, so that no tag can trim the spaces or leave them out.
    const { start: at } = sketch.toSource({ start: end, end: end + 1 });
    if (post.isValue(at) || sketch.isIncluded(end - 1) || sketch.isIncluded(lines[index + 1]?.start ?? end)) return [];
    const fix = {
      title: say('Write the line break', '写上换行符'),
      edits: [{ start: at, end: at, text: formsOf(settings).lineEnd }],
    };
    const wordEnd = end - (text.length - text.trimEnd().length);
    return {
      start: wordEnd - (LAST_WORD.exec(text.trimEnd().slice(-24))?.[0].length ?? 0),
      end: wordEnd,
      message,
      fix,
    };
  });
});
