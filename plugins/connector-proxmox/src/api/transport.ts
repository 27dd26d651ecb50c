import { ConnectorError, messageOf, z } from '@berth/sdk';
import { Agent, fetch } from 'undici';
import { StatusError, UnsentError } from '../errors.js';
import { withDeadline } from './deadline.js';
import { Redactor } from './redactor.js';
import { verifyingConnector, type Trust } from './tls.js';

const MAX_REPLY_BYTES = 256 * 2 ** 20;
const CLOSED_SOCKET_CODES = ['UND_ERR_SOCKET', 'ECONNRESET', 'EPIPE'];
const CHECK_URL = "check that the URL names a running node and the API's port, usually 8006";

const envelope = z.object({
  data: z.unknown(),
  message: z.string().optional().catch(undefined),
  /** What is wrong with each parameter, after a 400. */
  errors: z.record(z.string(), z.string()).optional().catch(undefined),
});

export interface Call {
  readonly method: 'GET' | 'POST';
  /** Below /api2/json. */
  readonly path: string;
  readonly parameters?: Readonly<Record<string, string>>;
  readonly headers?: Readonly<Record<string, string>>;
}

function parseEnvelope(body: string): z.output<typeof envelope> | undefined {
  try {
    return envelope.parse(JSON.parse(body));
  } catch {
    return undefined;
  }
}

/** `fetch` wraps what went wrong in a "fetch failed". */
function causeOf(error: unknown): unknown {
  return error instanceof TypeError && error.cause ? error.cause : error;
}

function codeOf(error: unknown): string {
  return (causeOf(error) as NodeJS.ErrnoException).code ?? '';
}

/** HTTP to one URL. Its errors carry no `cause`, which could hold a credential. */
export class Transport {
  readonly redactor = new Redactor();
  /** Of the last certificate that was accepted. */
  fingerprint?: string;
  /** How far the node's clock is ahead of Berth's, less up to a second, by its last reply's date. */
  clockAheadMs?: number;
  readonly #agent: Agent;
  readonly #connectErrors = new WeakSet<object>();

  constructor(
    private readonly url: string,
    trust: Trust,
    private readonly timeoutMs: number,
  ) {
    const connect = verifyingConnector(trust, timeoutMs, (seen) => (this.fingerprint = seen));
    this.#agent = new Agent({
      connect: (target, callback) =>
        connect(target, (...outcome) => {
          if (outcome[0]) this.#connectErrors.add(outcome[0]);
          callback(...outcome);
        }),
      maxResponseSize: MAX_REPLY_BYTES,
    });
  }

  /** Resolves to the reply's `data`. */
  async send(call: Call, signal: AbortSignal): Promise<unknown> {
    const name = `${call.method} ${call.path}`;
    const { status, statusText, body } = await withDeadline(this.timeoutMs, signal, (deadline) =>
      this.#exchangeWithRetry(call, deadline).catch((error: unknown) => {
        signal.throwIfAborted();
        const cause = causeOf(error);
        const failure = this.#explain(name, cause, deadline.aborted);
        if (!this.#connectErrors.has(cause as object)) throw failure;
        throw new UnsentError(failure.problem, failure.fix);
      }),
    );
    const reply = parseEnvelope(body);
    if (status !== 200) {
      const details = Object.entries(reply?.errors ?? {}).map((error) => error.join(': '));
      const reason = this.redactor.quote(`${reply?.message ?? statusText} ${details.join('; ')}`);
      const isRedirect = status >= 300 && status < 400;
      const fix = isRedirect ? "redirects are not followed; give the node's own URL" : undefined;
      throw new StatusError(name, status, reason, fix);
    }
    if (!reply) throw new ConnectorError(`${name} did not answer with Proxmox's JSON`, CHECK_URL);
    return reply.data;
  }

  close(): Promise<void> {
    return this.#agent.destroy();
  }

  async #exchangeWithRetry(call: Call, signal: AbortSignal) {
    try {
      return await this.#exchange(call, signal);
    } catch (error) {
      // Proxmox may close an idle connection just as it is reused. Only a GET is safe to repeat.
      if (call.method !== 'GET' || !CLOSED_SOCKET_CODES.includes(codeOf(error))) throw error;
      return this.#exchange(call, signal);
    }
  }

  async #exchange({ method, path, parameters, headers }: Call, signal: AbortSignal) {
    const url = new URL(`/api2/json${path}`, this.url);
    const form = new URLSearchParams(parameters).toString();
    if (method === 'GET') url.search = form;
    const response = await fetch(url, {
      method,
      headers,
      ...(method === 'POST' && {
        body: form,
        headers: { ...headers, 'content-type': 'application/x-www-form-urlencoded' },
      }),
      redirect: 'manual',
      dispatcher: this.#agent,
      signal,
    });
    const date = Date.parse(response.headers.get('date') ?? '');
    if (!Number.isNaN(date)) this.clockAheadMs = date - Date.now();
    const { status, statusText } = response;
    return { status, statusText, body: await response.text() };
  }

  #explain(name: string, cause: unknown, timedOut: boolean): ConnectorError {
    if (cause instanceof ConnectorError) return cause;
    if (timedOut) {
      const problem = `${name} got no answer within ${this.timeoutMs / 1000} s`;
      return new ConnectorError(problem, `${CHECK_URL}, or raise timeoutSeconds`);
    }
    const reason = this.redactor.quote(messageOf(cause) || codeOf(cause));
    return new ConnectorError(`${name} failed: ${reason}`, CHECK_URL);
  }
}
