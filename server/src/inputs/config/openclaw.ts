// How long OpenClaw lets a message be. The keys and defaults are those of OpenClaw 2026.9.6.
import { field, isRecord } from '../../engine/service';

const DEFAULT_LIMIT = 4000;
const TELEGRAM_RICH_LIMIT = 32_768;
/** The defaults of the channels that are our targets too, and of those with a default of their own. */
const DEFAULT_LIMITS = new Map([
  ...['feishu', 'msteams', 'telegram', 'whatsapp'].map((channel) => [channel, DEFAULT_LIMIT] as const),
  ['discord', 2000],
  ['slack', 8000],
  ['sms', 1500],
]);
/** These take no setting above their default. */
const CAPPED = ['msteams', 'telegram'];
const NO_CHANNELS = ['defaults', 'modelByChannel', '$include'];

export interface ChannelLimit {
  channel: string;
  /** Absent where the file's value is no size. */
  limit?: number;
}

const entriesOf = (value: unknown) => (isRecord(value) ? Object.entries(value) : []);
const isOn = (settings: unknown): settings is object => isRecord(settings) && settings.enabled !== false;

/** One for each account of each channel that is on. An account inherits what it does not set. */
export function channelLimits(config: unknown): ChannelLimit[] {
  return entriesOf(field(config, 'channels')).flatMap(([channel, settings]) => {
    if (NO_CHANNELS.includes(channel) || !isOn(settings)) return [];
    const accounts = entriesOf(field(settings, 'accounts')).flatMap(([, account]) =>
      isOn(account) ? { ...settings, ...account } : [],
    );
    const hasOwn = accounts.length === 0 || 'textChunkLimit' in settings;
    return [...(hasOwn ? [settings] : []), ...accounts].map((each) => ({ channel, limit: limitOf(channel, each) }));
  });
}

function limitOf(channel: string, settings: object): number | undefined {
  const isRich = channel === 'telegram' && field(settings, 'richMessages') === true;
  const usual = isRich ? TELEGRAM_RICH_LIMIT : (DEFAULT_LIMITS.get(channel) ?? DEFAULT_LIMIT);
  const limit = field(settings, 'textChunkLimit') ?? usual;
  if (typeof limit !== 'number' || !Number.isInteger(limit) || limit <= 0) return undefined;
  return CAPPED.includes(channel) ? Math.min(limit, usual) : limit;
}

/** That of the target's own channel, such as "dingtalk-connector" for "dingtalk-card". For any other, the smallest. */
export function limitFor(target: string, limits: ChannelLimit[]): number | undefined {
  const [platform = target] = target.split('-');
  const isOwn = (channel: string) => channel.toLowerCase().includes(platform);
  const smallest = (among: ChannelLimit[]) => among.flatMap(({ limit }) => limit ?? []).sort((a, b) => a - b)[0];
  const usual = [...DEFAULT_LIMITS].find(([channel]) => isOwn(channel))?.[0];
  return (
    smallest(limits.filter(({ channel }) => isOwn(channel))) ??
    (usual === undefined ? smallest(limits) : limitOf(usual, { richMessages: target === 'telegram-rich' }))
  );
}
