import { BerthError } from '@berth/sdk';

export function notFound(field: string, problem: string): BerthError {
  return new BerthError('NOT_FOUND', `${field}: ${problem}`, field);
}

/** Nothing was done, and the same request may be sent again later. */
export class Overloaded extends BerthError {
  constructor(
    message: string,
    readonly retryAfterSeconds = 1,
  ) {
    super('OVERLOADED', message);
  }
}

export function overloaded(message: string, retryAfterSeconds?: number): Overloaded {
  return new Overloaded(message, retryAfterSeconds);
}
