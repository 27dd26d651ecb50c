/** The stable codes that reach clients as `extensions.code`. */
export type ErrorCode =
  | 'BAD_USER_INPUT'
  | 'UNAUTHENTICATED'
  | 'FORBIDDEN'
  | 'NOT_FOUND'
  | 'CONFLICT'
  | 'IDEMPOTENCY_CONFLICT'
  | 'STRATEGY_FAILED'
  | 'STALE_SNAPSHOT'
  | 'DATABASE_UNAVAILABLE'
  | 'SIGN_IN_UNAVAILABLE'
  | 'OVERLOADED';

const RETRYABLE: readonly ErrorCode[] = [
  'STALE_SNAPSHOT',
  'DATABASE_UNAVAILABLE',
  'SIGN_IN_UNAVAILABLE',
  'OVERLOADED',
];

/** A refusal whose message is written for the user: it names the cause and the fix. */
export class BerthError extends Error {
  override readonly name = 'BerthError';

  constructor(
    readonly code: ErrorCode,
    message: string,
    /** The input at fault, such as `workloads[0].memoryMiB`. */
    readonly field?: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }

  /** The same request may succeed later. */
  get retryable(): boolean {
    return RETRYABLE.includes(this.code);
  }
}

export function badInput(field: string, problem: string): BerthError {
  return new BerthError('BAD_USER_INPUT', `${field}: ${problem}`, field);
}

/** A connector's failure, in words that are safe to show. `message` holds the problem and its fix. */
export class ConnectorError extends Error {
  override readonly name = 'ConnectorError';

  constructor(
    readonly problem: string,
    readonly fix?: string,
  ) {
    super(fix === undefined ? problem : `${problem}. Fix: ${fix}`);
  }
}

/** The text of anything that was thrown. */
export function messageOf(error: unknown): string {
  try {
    return String(error instanceof Error ? error.message : error);
  } catch {
    return 'a value that has no text';
  }
}
