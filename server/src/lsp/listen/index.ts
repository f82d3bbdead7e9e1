// "Listen for My Bot": the stand-in for the platforms, and the conversation that it hears.
import type { Connection } from 'vscode-languageserver';
import { field, speaker, type Section, type Settings } from '../../engine/service';
import { listen, logLine, type Heard, type Listener } from '../../listen';
import type { Documents } from '../documents';
import { Deltas } from '../preview/delta';
import { inSlices, pace, throwIfCancelled } from '../scheduler';
import { Conversation, type Entry } from './conversation';
import { entrySection } from './entry';
import { ConversationLogRequest, ConversationRequest, ListeningNotification, ListenRequest } from './messages';
import type { Listening } from './messages';
import { introduction, toolbar } from './page';

export function registerListen(connection: Connection, documents: Documents): void {
  const deltas = new Deltas();
  const drawings = new WeakMap<Entry, { settings: Settings; section: Section }>();
  let conversation = new Conversation();
  let listener: Listener | undefined;
  let queue: Promise<unknown> = Promise.resolve();

  /** Those of an untitled document, which are the first workspace folder's. */
  const settingsNow = () => documents.configure('untitled:listen').settings;

  function announce(): Listening {
    const { entries } = conversation;
    const failed = entries.filter(({ heard }) => heard.verdict !== 'accepted').length;
    const listening = { address: listener?.address, messages: entries.length, failed };
    void connection.sendNotification(ListeningNotification, listening);
    return listening;
  }

  function start(port: number | undefined): Promise<Listener> {
    const onRequest = (heard: Heard) => {
      conversation.add(heard);
      announce();
    };
    const options = { locale: settingsNow().locale, onRequest };
    // Another window may have the port.
    return listen({ ...options, port }).catch((error: unknown) => {
      if (field(error, 'code') !== 'EADDRINUSE') throw error;
      return listen({ ...options, port: 0 });
    });
  }

  function sectionOf(entry: Entry, settings: Settings): Section {
    const known = drawings.get(entry);
    if (known?.settings === settings) return known.section;
    const drawn = entrySection(entry, settings);
    drawings.set(entry, { settings, section: drawn });
    pace();
    return drawn;
  }

  // One at a time, so that two starts never open two ports.
  connection.onRequest(ListenRequest, ({ action, port }) => {
    const done = queue.then(async () => {
      await documents.ready;
      if (action === 'start') listener ??= await start(port);
      else if (action === 'clear') conversation = new Conversation();
      else {
        await listener?.close();
        listener = undefined;
      }
      return announce();
    });
    queue = Promise.allSettled([done]);
    return done;
  });

  connection.onRequest(ConversationRequest, async ({ known }, token) => {
    await documents.ready;
    const settings = settingsNow();
    // A bot may post faster than its messages are drawn.
    const entries = [...conversation.entries];
    const drawn = await inSlices(() => {
      throwIfCancelled(token);
      return entries.map((entry) => sectionOf(entry, settings));
    });
    const address = listener?.address;
    const sections = [...introduction(address, conversation, speaker(settings.locale)), ...drawn];
    const page = deltas.encode(toolbar(address, conversation, settings.locale), sections, known);
    return { ...page, isLive: entries.length > 0 };
  });

  connection.onRequest(ConversationLogRequest, () => conversation.entries.map(({ heard }) => logLine(heard)).join(''));
}
