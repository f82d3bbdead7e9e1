import { speaker } from './locale';
import type { Settings } from './options/settings';
import type { Gauge } from './plan';

const figure = (value: number): string => String(value).replace(/\B(?=(?:\d{3})+$)/g, ',');

/** Such as "1,204 / 20,000 bytes". */
export function sizeLabel({ size, limit, unit }: Gauge, { locale }: Settings): string {
  const say = speaker(locale);
  const amount = figure(size) + (limit === undefined ? '' : ` / ${figure(limit)}`);
  const plural = (limit ?? size) === 1 ? '' : 's';
  return unit === 'utf8'
    ? say(`${amount} byte${plural}`, `${amount} 字节`)
    : say(`${amount} character${plural}`, `${amount} 字符`);
}
