import { BerthClientError, createClient, type BerthClient } from '@berth/client';
import { BerthError, type ErrorCode } from '@berth/sdk';
import { findTarget, remedyFor, type ServerFlags, type Target } from './target.js';

/** No Berth server answered, as happens while one restarts. */
class NoAnswerError extends Error {}

/** Whether the same request may work later. */
export function isTransient(error: unknown): boolean {
  return error instanceof NoAnswerError || (error instanceof BerthError && error.retryable);
}

/** How long the server has asked to wait after this error. */
export function retryAfterSecondsOf(error: Error & { retryAfterSeconds?: number }): number {
  return error.retryAfterSeconds ?? 0;
}

export class Client {
  private readonly berth: BerthClient;

  constructor(
    private readonly target: Target,
    fetch?: typeof globalThis.fetch,
  ) {
    // Whoever made the target has judged whether plain HTTP will do.
    this.berth = createClient({
      url: target.endpoint,
      token: target.token,
      retries: 0,
      allowHttp: true,
      fetch,
    });
  }

  static async fromFlags(flags: ServerFlags): Promise<Client> {
    return new Client(await findTarget(flags));
  }

  /** Runs an operation that has one root field, and returns that field. */
  async request<Result>(query: string, variables: object = {}): Promise<Result> {
    try {
      // It is sent once. `repeatable` leaves it to the command whether to send it again.
      const data = await this.berth.request<object>(query, variables, { repeatable: true });
      return Object.values(data)[0] as Result;
    } catch (error) {
      throw error instanceof BerthClientError
        ? Object.assign(this.explain(error), { retryAfterSeconds: error.retryAfterSeconds })
        : error;
    }
  }

  private explain({ code, message, field, retryable, retryAfterSeconds }: BerthClientError): Error {
    if (code === 'NO_ANSWER' || code === 'TIMEOUT') {
      return new NoAnswerError(`${message} ${remedyFor(message)}`);
    }
    if (code === 'BAD_RESPONSE') {
      return new (retryable ? NoAnswerError : Error)(`${message} Check --url.`);
    }
    const remarks = [
      code !== 'BAD_USER_INPUT' && code,
      code === 'UNAUTHENTICATED' && `the token came from ${this.target.tokenSource}`,
      retryable &&
        `it may work if you try again${retryAfterSeconds ? ` in ${retryAfterSeconds} s` : ''}`,
    ].filter(Boolean);
    const text = remarks.length > 0 ? `${message} (${remarks.join('; ')})` : message;
    return new BerthError(code as ErrorCode, text, field);
  }
}
