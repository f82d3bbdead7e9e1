// Which reply of a new run answers the same case as which reply of an old one.

export interface Pairable {
  /** The number of its record. */
  record: number;
  label?: string;
  question?: string;
  variables?: string;
}

type Key<Reply> = (reply: Reply) => string | false | undefined;

export interface Pair<Reply> {
  old: Reply;
  new: Reply;
}

export interface Pairing<Reply> {
  /** In the order of the new run. */
  pairs: Pair<Reply>[];
  unpaired: Pair<Reply[]>;
}

/** By id and question, then by id, then by question. Replies that share a key pair by their context, and then in order. */
export function pairReplies<Reply extends Pairable>(runs: Pair<Reply[]>): Pairing<Reply> {
  const [oldLabels, newLabels] = [recordsByLabel(runs.old), recordsByLabel(runs.new)];
  const isInBoth = (label?: string) => oldLabels.has(label) && newLabels.has(label);
  // A label on several records, or beside variables, names a prompt, not a case.
  const hasId = ({ label, variables }: Reply) =>
    variables === undefined && oldLabels.get(label)?.size === 1 && newLabels.get(label)?.size === 1;
  const contexts = [conversationsOf(runs), earlierQuestionsOf(runs)];
  const inContext = (keyOf: Key<Reply>): Key<Reply>[] => [
    ...contexts.map((context) => (reply: Reply) => {
      const [around, key] = [context.get(reply), keyOf(reply)];
      return around !== undefined && key && `${around}\n${key}`;
    }),
    keyOf,
  ];
  const keys: Key<Reply>[] = [
    ...inContext((reply) => isInBoth(reply.label) && asked(reply) && `${reply.label ?? ''}\n${asked(reply)}`),
    (reply) => hasId(reply) && reply.label,
    // "Yes" in one conversation is not the "Yes" of another.
    ...inContext((reply) => !hasId(reply) && asked(reply)),
  ];

  const partners = new Map<Reply, Reply>();
  const waiting = new Set(runs.old);
  for (const keyOf of keys) {
    const queues = new Map<string, Reply[]>();
    for (const reply of [...waiting].reverse()) {
      const key = keyOf(reply);
      if (!key) continue;
      const queue = queues.get(key) ?? [];
      queue.push(reply);
      queues.set(key, queue);
    }
    for (const reply of runs.new) {
      const key = !partners.has(reply) && keyOf(reply);
      const partner = key ? queues.get(key)?.pop() : undefined;
      if (!partner) continue;
      partners.set(reply, partner);
      waiting.delete(partner);
    }
  }
  return {
    pairs: runs.new.flatMap((reply) => {
      const old = partners.get(reply);
      return old ? { old, new: reply } : [];
    }),
    unpaired: { old: [...waiting], new: runs.new.filter((reply) => !partners.has(reply)) },
  };
}

/** A prompt may change from run to run, and its variables do not. */
const asked = ({ variables, question = '' }: Pairable): string => (variables ?? question).replace(/\s+/g, ' ').trim();

/** For the replies that share a record, a number that is the same where the records ask the same. */
function conversationsOf<Reply extends Pairable>(runs: Pair<Reply[]>): Map<Reply, number> {
  const numbers = new Map<string, number>();
  const conversations = new Map<Reply, number>();
  for (const run of [runs.old, runs.new])
    for (let start = 0, end = 0; start < run.length; start = end) {
      while (run[end]?.record === run[start]?.record) end++;
      const replies = run.slice(start, end);
      if (replies.length < 2) continue;
      const questions = replies.map(asked).join('\n');
      const number = numbers.get(questions) ?? numbers.size;
      numbers.set(questions, number);
      for (const reply of replies) conversations.set(reply, number);
    }
  return conversations;
}

/** The last other question before each reply, which is all that a log with a record for each turn can tell. */
function earlierQuestionsOf<Reply extends Pairable>(runs: Pair<Reply[]>): Map<Reply, string> {
  const earlier = new Map<Reply, string>();
  for (const run of [runs.old, runs.new]) {
    let [before, last] = ['', ''];
    for (const reply of run) {
      if (asked(reply) !== last) [before, last] = [last, asked(reply)];
      if (before) earlier.set(reply, before);
    }
  }
  return earlier;
}

function recordsByLabel(replies: Pairable[]): Map<string | undefined, Set<number>> {
  const records = new Map<string | undefined, Set<number>>();
  for (const { label, record } of replies)
    if (label !== undefined) records.set(label, (records.get(label) ?? new Set<number>()).add(record));
  return records;
}
