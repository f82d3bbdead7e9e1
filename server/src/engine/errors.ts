import type { Range } from './types';

/** The options are wrong. The message names each key and what it takes. */
export class OptionsError extends Error {
  override readonly name = 'OptionsError';
}

/** The text is over 16 MB, so it cannot be delivered. */
export class InputLimitError extends Error {
  override readonly name = 'InputLimitError';

  constructor(
    message: string,
    /** The part of the text that passed the limit. */
    readonly range: Range,
  ) {
    super(message);
  }
}

/** The template of a JSON body was asked for its messages, which only its rendering has. */
export class UnrenderedBodyError extends Error {
  override readonly name = 'UnrenderedBodyError';
}

/** Whether the engine declined the input or options, with a message meant for the user. Anything else is a fault. */
export const isRefusal = (error: unknown): error is InputLimitError | OptionsError | UnrenderedBodyError =>
  error instanceof InputLimitError || error instanceof OptionsError || error instanceof UnrenderedBodyError;
