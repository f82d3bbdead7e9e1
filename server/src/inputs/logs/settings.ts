import type { Kind, Settings } from '../../engine/service';
import type { Reply } from './conversation';
import { requestKey, settingsOfRequest } from './webhook';

/** The syntax of a file that holds texts. A `table` is CSV or TSV. */
export type Container = 'json' | 'table' | 'yaml';

/** How to find the replies in a file. */
export interface LogReading {
  /** JSON, unless it says otherwise. */
  container?: Container;
  /** A path to them, or a column's name, for a shape that we do not know. */
  field?: string;
  /** It was given for this very file. One from the configuration is ignored for a file that lacks it. */
  isFieldRequired?: boolean;
}

export interface LogSettings extends Settings, LogReading {
  /** What `kind` is for YAML that proves to be a log. */
  loggedKind?: Kind;
  isMdx?: boolean;
  /** False where `target` is only the default. */
  isTargetChosen?: boolean;
  /** Likewise for `sender`. */
  isSenderChosen?: boolean;
}

export function settingsOfReply(settings: LogSettings, { webhook, isLogged, sentWith }: Reply): LogSettings {
  if (webhook) return settingsOfRequest(settings, webhook);
  if (sentWith) return { ...settings, ...sentWith };
  return isLogged ? { ...settings, kind: settings.loggedKind ?? settings.kind } : settings;
}

/** The same for replies that have the same settings. */
export function settingsKey({ webhook, isLogged, sentWith }: Reply): string {
  if (webhook) return requestKey(webhook);
  return sentWith ? JSON.stringify(sentWith) : isLogged ? 'logged' : '';
}
