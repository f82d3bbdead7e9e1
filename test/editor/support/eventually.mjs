import { setTimeout as sleep } from 'node:timers/promises';

/** Calls `check` until it stops throwing, and gives its result. */
export async function eventually(check, timeout = 60_000) {
  for (const deadline = Date.now() + timeout; ; await sleep(100)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}
