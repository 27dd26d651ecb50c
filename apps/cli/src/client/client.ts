import { BerthError, messageOf, z, type ErrorCode } from '@berth/sdk';
import { findTarget, type ServerFlags, type Target } from './target.js';

/** Longer than a request may wait for its cluster's first poll. */
const TIMEOUT_SECONDS = 60;

const faultSchema = z.object({
  message: z.string(),
  extensions: z
    .object({
      code: z.string().optional(),
      field: z.string().nullish(),
      retryable: z.boolean().optional(),
    })
    .prefault({}),
});

const replySchema = z.union([
  z.object({ errors: z.tuple([faultSchema], faultSchema) }),
  z.object({ data: z.record(z.string(), z.unknown()) }),
]);

/** No Berth server answered, as happens while one restarts. */
class NoAnswerError extends Error {}

/** Whether the same request may work later. */
export function isTransient(error: unknown): boolean {
  return error instanceof NoAnswerError || (error instanceof BerthError && error.retryable);
}

export class Client {
  private constructor(private readonly target: Target) {}

  static async fromFlags(flags: ServerFlags): Promise<Client> {
    return new Client(await findTarget(flags));
  }

  /** Runs an operation that has one root field, and returns that field. */
  async request<Result>(query: string, variables: object = {}): Promise<Result> {
    const { status, body } = await this.post(JSON.stringify({ query, variables }));
    const reply = replySchema.safeParse(body).data;
    if (!reply) {
      const problem = `answered HTTP ${status}, and not as a Berth server does`;
      const message = `${this.target.endpoint.href} ${problem}; check --url.`;
      // A proxy answers in place of a server that is down or busy.
      throw status >= 500 || status === 429 ? new NoAnswerError(message) : new Error(message);
    }
    if ('errors' in reply) throw this.refusal(reply.errors[0]);
    return Object.values(reply.data)[0] as Result;
  }

  private async post(body: string): Promise<{ status: number; body: unknown }> {
    const { endpoint, token } = this.target;
    try {
      const response = await fetch(endpoint, {
        method: 'POST',
        headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
        body,
        redirect: 'manual',
        signal: AbortSignal.timeout(TIMEOUT_SECONDS * 1000),
      });
      const reply: unknown = await response.json().catch((error: unknown) => {
        if (!(error instanceof SyntaxError)) throw error;
      });
      return { status: response.status, body: reply };
    } catch (error) {
      // `fetch` itself says only "fetch failed".
      const cause = ((error as Error).cause ?? error) as NodeJS.ErrnoException;
      const reason = messageOf(cause) || cause.code;
      const fix = 'Start the server with berth serve, or check --url.';
      throw new NoAnswerError(`No answer from ${endpoint.href} (${reason}). ${fix}`);
    }
  }

  private refusal({ message, extensions }: z.output<typeof faultSchema>): BerthError {
    const { code, field, retryable } = extensions;
    const remarks = [
      code !== 'BAD_USER_INPUT' && code,
      code === 'UNAUTHENTICATED' && `the token came from ${this.target.tokenSource}`,
      retryable && 'it may work if you try again',
    ].filter(Boolean);
    const text = remarks.length > 0 ? `${message} (${remarks.join('; ')})` : message;
    return new BerthError(code as ErrorCode, text, field ?? undefined);
  }
}
