import { BerthError } from '@berth/sdk';
import { GraphQLError, type GraphQLFormattedError } from 'graphql';
import type { Logger } from 'pino';

/** What a client is told of a thrown error. Only a `BerthError` is written for its eyes. */
export function describeError(error: unknown, log: Logger): GraphQLFormattedError {
  if (error instanceof BerthError) {
    const { message, code, field, retryable } = error;
    if (code === 'DATABASE_UNAVAILABLE')
      log.error({ cause: String(error.cause) }, 'Postgres is not available');
    return { message, extensions: { code, field, retryable } };
  }
  log.error({ err: error }, 'A request failed');
  return {
    message: "Berth failed on this request; the server's log has the cause.",
    extensions: { code: 'INTERNAL_SERVER_ERROR', retryable: false },
  };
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
  // GraphQL's own complaints about a request already say what is wrong. Of a variable, they name the place.
  const [, field] = / at "\w+\.([^"]+)"; /.exec(formatted.message) ?? [];
  return { ...formatted, extensions: { retryable: false, ...formatted.extensions, field } };
}
