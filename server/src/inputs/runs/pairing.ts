// Which reply of a new run answers the same case as which reply of an old one.

export interface Pairable {
  /** The number of its record. */
  record: number;
  label?: string;
  question?: string;
}

export interface Pair<Reply> {
  old: Reply;
  new: Reply;
}

export interface Pairing<Reply> {
  /** In the order of the new run. */
  pairs: Pair<Reply>[];
  unpaired: Pair<Reply[]>;
}

/** By id and question, then by id, then by question. Replies that share a key pair in their order. */
export function pairReplies<Reply extends Pairable>(runs: Pair<Reply[]>): Pairing<Reply> {
  const [oldLabels, newLabels] = [recordsByLabel(runs.old), recordsByLabel(runs.new)];
  const isInBoth = (label?: string) => oldLabels.has(label) && newLabels.has(label);
  // A label on several records names a prompt, not a case.
  const isId = (label?: string) => oldLabels.get(label)?.size === 1 && newLabels.get(label)?.size === 1;
  const keys: ((reply: Reply) => string | false | undefined)[] = [
    (reply) => isInBoth(reply.label) && asked(reply) && `${reply.label ?? ''}\n${asked(reply)}`,
    ({ label }) => isId(label) && label,
    // "Yes" in one conversation is not the "Yes" of another.
    (reply) => !isId(reply.label) && asked(reply),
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

const asked = ({ question = '' }: Pairable): string => question.replace(/\s+/g, ' ').trim();

function recordsByLabel(replies: Pairable[]): Map<string | undefined, Set<number>> {
  const records = new Map<string | undefined, Set<number>>();
  for (const { label, record } of replies)
    if (label !== undefined) records.set(label, (records.get(label) ?? new Set<number>()).add(record));
  return records;
}
