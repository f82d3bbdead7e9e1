import { figure, speaker } from '../engine/service';
import type { LogRecord } from '../inputs/logs/conversation';
import { fragmentsNote } from '../inputs/logs/fragments';
import type { LogSettings } from '../inputs/logs/settings';
import { counted, note } from './terminal';

const MAX_PLACES = 5;

interface Gap {
  count: number;
  places: Set<number>;
}

/** Passes a log on, and then tells of its empty replies and its records without one, which no finding speaks of. */
export async function* notingGaps(
  records: AsyncIterable<LogRecord>,
  name: string,
  { container, locale }: LogSettings,
): AsyncGenerator<LogRecord> {
  const isTable = container === 'table';
  const empty: Gap = { count: 0, places: new Set() };
  const unread: Gap = { count: 0, places: new Set() };
  const fragments: Gap = { count: 0, places: new Set() };
  for await (const record of records) {
    for (const entry of record.entries) {
      const gap = entry.type === 'unread' ? (entry.isFragment ? fragments : unread) : entry.type === 'empty' && empty;
      if (gap && gap.count++ < MAX_PLACES) gap.places.add(isTable ? record.number : record.line);
    }
    yield record;
  }

  const say = speaker(locale);
  function tell({ count, places }: Gap, english: string, chinese: string): void {
    const all = [...places, ...(count > MAX_PLACES ? ['…'] : [])];
    const unit = (isTable ? 'row' : 'line') + (all.length > 1 ? 's' : '');
    if (count > 0)
      note(`${name}: ${say(`${english} (${unit} ${all.join(', ')}).`, `${chinese}（第 ${all.join('、')} 行）。`)}`);
  }
  const [empties, unreads] = [figure(empty.count), figure(unread.count)];
  tell(empty, `${empties} ${empty.count === 1 ? 'reply is' : 'replies are'} empty`, `${empties} 条回复是空的`);
  tell(unread, `no reply could be read in ${counted(unread.count, 'record')}`, `${unreads} 条记录中没有可读取的回复`);
  const skipped = fragmentsNote(fragments.count, say);
  tell(fragments, skipped, skipped);
}
