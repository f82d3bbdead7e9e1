// A Workflows webhook's Adaptive Cards.
import type { Say } from '../../text/locale';
import { field, listField, stringField } from '../../text/unknown';
import { inEach, refusal, textIn, tooBig, type Body, type Path, type Receiver, type Row } from '../request';
import { isText, labelled, undrawn } from '../rows';

const target = 'teams';
/** Microsoft says "about 28 KB", and its error names this number. */
const MAX_BODY = 28 * 1024;
const MAX_PATH = 24;
const CONTAINER = /^(?:AdaptiveCard|Container|ColumnSet|Column|FactSet|ActionSet)$/;

function ofElement(element: unknown, path: Path): Row[] {
  const type = stringField(element, 'type') ?? 'Column';
  if (type === 'TextBlock') return textIn(element, path, ['text'], { target });
  if (path.length > MAX_PATH || !CONTAINER.test(type)) return [undrawn(type)];
  return [
    ...['body', 'items', 'columns'].flatMap((key) => inEach(element, path, key, ofElement)),
    ...inEach(element, path, 'facts', (fact, at) =>
      ['title', 'value'].flatMap((key) => textIn(fact, at, [key], { target })),
    ),
    ...listField(element, 'actions').flatMap((action) => labelled('button', action, 'title')),
  ];
}

const hasCard = (body: Body) =>
  listField(body, 'attachments').some(
    (each) => field(each, 'contentType') === 'application/vnd.microsoft.card.adaptive',
  );

export const teams: Receiver = {
  recognises: (body) => body.type === 'message' && hasCard(body),
  read(body) {
    const rows = inEach(body, [], 'attachments', (each, path) =>
      ofElement(field(each, 'content'), [...path, 'content']),
    );
    function faults(say: Say, size: number) {
      const why = say('"attachments" holds no Adaptive Card.', '"attachments" 中没有自适应卡片。');
      return hasCard(body)
        ? tooBig(body, ['attachments'], size, MAX_BODY, target, say)
        : [refusal('shape', ['attachments'], target, say, why)];
    }
    return {
      target,
      texts: rows.filter(isText),
      rows,
      faults,
      measure: (size) => ({ size, limit: MAX_BODY, unit: 'utf8' }),
    };
  },
};
