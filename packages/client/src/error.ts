/** A later server may send other codes. The last three are the client's own. */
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
  | 'OVERLOADED'
  | 'SERVER_STOPPED'
  | 'LIMIT_EXCEEDED'
  | 'INTERNAL_SERVER_ERROR'
  | 'GRAPHQL_PARSE_FAILED'
  | 'GRAPHQL_VALIDATION_FAILED'
  | 'BAD_REQUEST'
  | (string & {})
  | 'NO_ANSWER'
  | 'TIMEOUT'
  | 'BAD_RESPONSE';

interface Details extends ErrorOptions {
  readonly field?: string;
  readonly retryable?: boolean;
  readonly status?: number;
  readonly retryAfterSeconds?: number;
}

/** A call that the server refused, or that got no answer. */
export class BerthClientError extends Error {
  override readonly name = 'BerthClientError';
  /** The input at fault, such as `workloads[0].memoryMiB`. */
  readonly field: string | undefined;
  /** The same request may succeed later, and sending it again does no harm. */
  retryable: boolean;
  /** How long the server or a gateway has asked to wait before a retry. */
  readonly retryAfterSeconds: number | undefined;
  /** The HTTP status, of a reply that was not Berth's. */
  readonly status: number | undefined;
  /** The key that the request went under, given or generated. Retry with this one. */
  idempotencyKey: string | undefined;

  constructor(
    readonly code: ErrorCode,
    message: string,
    details: Details = {},
  ) {
    super(message, details);
    this.field = details.field;
    this.retryable = details.retryable ?? false;
    this.status = details.status;
    this.retryAfterSeconds = details.retryAfterSeconds;
  }
}

export function badInput(field: string, problem: string): BerthClientError {
  return new BerthClientError('BAD_USER_INPUT', `${field}: ${problem}`, { field });
}

interface Fault {
  readonly message?: unknown;
  readonly extensions?: {
    code?: string;
    field?: string | null;
    retryable?: boolean;
    retryAfterSeconds?: number;
  } | null;
}

/** The first of a reply's `errors`, if they are GraphQL errors. */
export function refusalIn(errors: unknown): BerthClientError | undefined {
  const fault = Array.isArray(errors) ? (errors[0] as Fault | null) : undefined;
  if (typeof fault?.message !== 'string') return undefined;
  const { code = 'BAD_REQUEST', field, retryable, retryAfterSeconds } = fault.extensions ?? {};
  return new BerthClientError(code, fault.message, {
    field: field ?? undefined,
    retryable,
    retryAfterSeconds,
  });
}

export function noAnswer(endpoint: URL, reason: string, cause?: unknown): BerthClientError {
  const message = `No answer from ${endpoint.href} (${reason}).`;
  return new BerthClientError('NO_ANSWER', message, { retryable: true, cause });
}
