// A bot's configuration holds its secrets. No message here may quote any part of it.
import JSON5 from 'json5';
import { field, optionsSchema, validate, type Options, type Wording } from '../../engine/service';
import { reasonOf } from '../input-error';
import { readSideFile } from '../side-file';
import { channelLimits, limitFor } from './openclaw';

/** Under `agents.defaults.chunking`, which a fork of Moltbot has and OpenClaw does not. */
const FORK_KEYS = ['enabled', 'markers', 'minChunkSize', 'maxSize', 'unit'];

/** Each message completes the sentence '"botConfig" …'. */
type Report = (wording: Wording, isHarmless?: boolean) => void;

/** The chunking that the JSON5 file of OpenClaw or a Moltbot fork sets, for any target. */
export function readBotConfig(path: string, report: Report): (target: string) => Options {
  let config: unknown;
  try {
    config = JSON5.parse(readSideFile(path));
  } catch (error) {
    report(whyUnread(path, error));
    return () => ({});
  }
  const reportWrong = (key: string) =>
    report((say) =>
      say(`names a file with a wrong value for "${key}": ${path}`, `所指文件中 "${key}" 的值有误：${path}`),
    );

  const written = FORK_KEYS.map((key) => [key, field(config, 'agents', 'defaults', 'chunking', key)] as const);
  const { value, problems } = validate(optionsSchema, { chunking: Object.fromEntries(written) });
  for (const { path: keys } of problems) reportWrong(`agents.defaults.${keys.slice(0, 2).join('.')}`);

  const limits = channelLimits(config);
  if (limits.some(({ limit }) => limit === undefined)) reportWrong('textChunkLimit');
  if (limits.length === 0 && written.every(([, setting]) => setting === undefined)) report(nothingToUse(path), true);

  return (target) => {
    const maxSize = limitFor(target, limits);
    return {
      chunking: { enabled: false, ...(maxSize !== undefined && { maxSize }), ...value.chunking, mode: 'literal' },
    };
  };
}

function whyUnread(path: string, error: unknown): Wording {
  const line = Number(field(error, 'lineNumber'));
  return (say) =>
    error instanceof SyntaxError
      ? say(
          `names a file that is not valid JSON5 at line ${line}: ${path}`,
          `所指文件的第 ${line} 行不是有效的 JSON5：${path}`,
        )
      : say(
          `names a file that cannot be read: ${path}: ${reasonOf(error)}`,
          `所指文件无法读取：${path}：${reasonOf(error, say)}`,
        );
}

function nothingToUse(path: string): Wording {
  return (say) =>
    say(
      `names a file with no channel under "channels": ${path}. OpenClaw does not split at markers. Only a Moltbot fork does, with "agents.defaults.chunking". Do not add that key to OpenClaw, which then refuses to start.`,
      `所指文件的 "channels" 中没有任何渠道：${path}。OpenClaw 不会按标记分条，只有 Moltbot 的一个分支（fork）通过 "agents.defaults.chunking" 支持。请勿把这个键加到 OpenClaw 的配置中，否则它会拒绝启动。`,
    );
}
