// Compiles only while each payload is what its vendor's own types ask for. `vendors.check.ts` runs the compiler.
import type { ApiMethods } from '@grammyjs/types';
import type { ChatPostMessageArguments } from '@slack/web-api';
import type { IAdaptiveCard } from 'adaptivecards/lib/schema';
import type { AllowedMentionsTypes, RESTPostAPIWebhookWithTokenJSONBody } from 'discord-api-types/v10';
import type { Payload } from '../../server/src/engine/types';

type Telegram<Method extends 'sendMessage' | 'sendRichMessage'> = Parameters<ApiMethods<never>[Method]>[0];
type KeysOf<Union> = Union extends unknown ? keyof Union : never;

/** `Ours` must be assignable to `Theirs`, and have no field that it lacks. */
type Accepts<Theirs, Ours extends Theirs & Record<Exclude<keyof Ours, KeysOf<Theirs>>, never>> = Ours;

export type Checked = [
  Accepts<Telegram<'sendMessage'>, Payload<'telegram'> & { chat_id: number }>,
  Accepts<Telegram<'sendRichMessage'>, Payload<'telegram-rich'> & { chat_id: number }>,
  Accepts<ChatPostMessageArguments, Payload<'slack'> & { channel: string }>,
  Accepts<ChatPostMessageArguments, Payload<'slack-markdown'> & { channel: string }>,
  // Discord's types name the kinds of mention by an enum, so those are compared as strings.
  Accepts<{ parse: `${AllowedMentionsTypes}`[]; users?: string[] }, Payload<'discord'>['allowed_mentions']>,
  Accepts<RESTPostAPIWebhookWithTokenJSONBody, Omit<Payload<'discord'>, 'allowed_mentions'>>,
  // `msteams` is an extension of Teams' own.
  Accepts<IAdaptiveCard, Omit<Payload<'teams'>['attachments'][0]['content'], '$schema' | 'msteams'>>,
  // @ts-expect-error Slack has no such field.
  Accepts<ChatPostMessageArguments, Payload<'slack'> & { channel: string; parse_mode: 'HTML' }>,
];
