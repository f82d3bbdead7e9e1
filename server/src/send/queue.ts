// Each address has one queue in a process, so that replies that are sent at once keep their order and their pace.
const MINUTE = 60_000;

export class Queue {
  private last: Promise<unknown> = Promise.resolve();
  private waiting = 0;
  /** When each request of the last minute was answered. */
  private times: number[] = [];

  get isIdle(): boolean {
    return this.waiting === 0 && Date.now() - (this.times.at(-1) ?? 0) > MINUTE;
  }

  /** Runs `work` after all that was asked for before. */
  async run(work: () => Promise<void>): Promise<void> {
    this.waiting++;
    const done = this.last.then(work).finally(() => this.waiting--);
    this.last = done.catch(() => undefined);
    await done;
  }

  /** The milliseconds until the next request is due. */
  delay(gap: number, perMinute = Infinity): number {
    const now = Date.now();
    this.times = this.times.filter((time) => time > now - MINUTE);
    const [last = -Infinity, oldest = -Infinity] = [this.times.at(-1), this.times.at(-perMinute)];
    return Math.max(0, last + gap - now, oldest + MINUTE - now);
  }

  count(): void {
    this.times.push(Date.now());
  }
}

const queues = new Map<string, Queue>();

export function queueOf(address: string): Queue {
  for (const [key, queue] of queues) if (queue.isIdle) queues.delete(key);
  const queue = queues.get(address) ?? new Queue();
  queues.set(address, queue);
  return queue;
}
