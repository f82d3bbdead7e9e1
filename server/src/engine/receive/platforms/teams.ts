// A Workflows webhook's Adaptive Cards.
import type { Say } from '../../text/locale';
import { field, listField } from '../../text/unknown';
import { inEach, refusal, textIn, tooBig, type Body, type Path, type Receiver, type RequestText } from '../request';

const target = 'teams';
/** Microsoft says "about 28 KB", and its error names this number. */
const MAX_BODY = 28 * 1024;
const MAX_PATH = 24;

function ofElement(element: unknown, path: Path): RequestText[] {
  if (field(element, 'type') === 'TextBlock') return textIn(element, path, ['text'], { target });
  if (path.length > MAX_PATH) return [];
  return [
    ...['body', 'items', 'columns'].flatMap((key) => inEach(element, path, key, ofElement)),
    ...inEach(element, path, 'facts', (fact, at) =>
      ['title', 'value'].flatMap((key) => textIn(fact, at, [key], { target })),
    ),
  ];
}

const hasCard = (body: Body) =>
  listField(body, 'attachments').some(
    (each) => field(each, 'contentType') === 'application/vnd.microsoft.card.adaptive',
  );

export const teams: Receiver = {
  recognises: (body) => body.type === 'message' && hasCard(body),
  read(body) {
    const texts = inEach(body, [], 'attachments', (each, path) =>
      ofElement(field(each, 'content'), [...path, 'content']),
    );
    function faults(say: Say, size: number) {
      const why = say('"attachments" holds no Adaptive Card.', '"attachments" 中没有自适应卡片。');
      return hasCard(body)
        ? tooBig(body, ['attachments'], size, MAX_BODY, target, say)
        : [refusal('shape', ['attachments'], target, say, why)];
    }
    return { target, texts, faults, measure: (size) => ({ size, limit: MAX_BODY, unit: 'utf8' }) };
  },
};
