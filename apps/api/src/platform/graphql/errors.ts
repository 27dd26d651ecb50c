import { BerthError } from '@berth/sdk';
import { GraphQLError, type GraphQLFormattedError } from 'graphql';
import type { Logger } from 'pino';
import type { Overloaded } from '../errors.js';

/** Describes an error to a client. Only a `BerthError`'s message is meant for clients, so others are logged and hidden. */
export function describeError(error: unknown, log: Logger): GraphQLFormattedError {
  if (error instanceof BerthError) {
    const { message, code, field, retryable } = error;
    if (code === 'DATABASE_UNAVAILABLE')
      log.error({ cause: String(error.cause) }, 'Postgres is not available');
    const { retryAfterSeconds = 1 } = error as Partial<Overloaded>;
    const wait = code === 'OVERLOADED' && { retryAfterSeconds };
    return { message, extensions: { code, field, retryable, ...wait } };
  }
  log.error({ err: error }, 'A request failed');
  return {
    message: "Berth failed on this request; the server's log has the cause.",
    extensions: { code: 'INTERNAL_SERVER_ERROR', retryable: false },
  };
}

/** The whole result of an operation that its `ReplyMeter` has ended. */
export function describeRefusal(refusal: Error, log: Logger) {
  const error = refusal instanceof GraphQLError ? refusal.toJSON() : describeError(refusal, log);
  return { errors: [error], data: null };
}

/** The `Retry-After` header of a reply with these errors, if any of them says how long to wait. */
export function retryAfterOf(errors: readonly GraphQLFormattedError[]): string | undefined {
  const seconds = errors.reduce(
    (most, { extensions }) => Math.max(most, Number(extensions?.['retryAfterSeconds'] ?? 0)),
    0,
  );
  return seconds > 0 ? String(seconds) : undefined;
}

/** Gives every error in a GraphQL reply the same extensions. */
export function formatError(
  formatted: GraphQLFormattedError,
  error: unknown,
  log: Logger,
): GraphQLFormattedError {
  const thrown = error instanceof GraphQLError ? (error.originalError ?? error) : error;
  const isOurs =
    thrown instanceof BerthError || formatted.extensions?.['code'] === 'INTERNAL_SERVER_ERROR';
  if (isOurs) return { ...formatted, ...describeError(thrown, log) };
  // GraphQL's own errors are clear enough. One about a variable names the path of the field, which is extracted here.
  const [, field] = / at "\w+\.([^"]+)"; /.exec(formatted.message) ?? [];
  return { ...formatted, extensions: { retryable: false, ...formatted.extensions, field } };
}
