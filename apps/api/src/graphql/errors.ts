import { BerthError } from '@berth/sdk';
import type { GraphQLFormattedError } from 'graphql';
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
