import { getSystemErrorMap } from 'node:util';

/** An input cannot be used. The message says why, without naming the file, and is fit to show as it is. */
export class InputError extends Error {
  override readonly name = 'InputError';
}

/** The cause of a failure in a few words: "permission denied" for Node's "EACCES: permission denied, open 'a.md'". */
export function reasonOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  const { errno } = error as NodeJS.ErrnoException;
  return (errno === undefined ? undefined : getSystemErrorMap().get(errno)?.[1]) ?? error.message;
}
