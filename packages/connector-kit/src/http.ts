import { ConnectorError, excerpt, messageOf } from '@berth/sdk';
import { request, type Dispatcher } from 'undici';
import { dispatcherFor, type Route } from './connection.js';
import { untilAborted, withDeadline } from './deadline.js';
import { UnsentError } from './errors.js';
import { readReply, type HttpReply } from './reply.js';
import { withRetries, type RetryCause } from './retry.js';

const COMMON_HEADERS = {
  accept: 'application/json',
  'accept-encoding': 'gzip',
  'user-agent': 'berth',
};

export interface HttpOptions {
  /** For each request, with its retries. */
  readonly timeoutSeconds: number;
  readonly route?: Route;
  /** Default: `closed` and `busy`. Only a GET is ever repeated. */
  readonly retryOn?: readonly RetryCause[];
  /** Default 256 MiB. */
  readonly maxReplyBytes?: number;
  /** What to blank in messages. It is asked each time, since a login may add to it. */
  readonly secrets?: () => Iterable<string | undefined>;
  /** What the operator can do about a request that got no reply. `code` is Node's or undici's, if any. */
  readonly fixFor?: (code: string) => string | undefined;
}

export interface HttpRequest {
  readonly method: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  readonly url: URL;
  /** What messages call the URL. Default: its path. */
  readonly label?: string;
  /** By lower-case name. */
  readonly headers?: Readonly<Record<string, string>>;
  readonly body?: string;
}

/** Follows no redirect and repeats no write. Its errors carry no `cause`, which could hold a credential. */
export class HttpClient {
  /** How far the server's clock is ahead, less up to a second, by the `Date` of its last reply. */
  clockAheadMs = 0;
  readonly #dispatcher: Dispatcher;
  readonly #connectErrors = new WeakSet<object>();

  constructor(private readonly options: HttpOptions) {
    const { route = {}, timeoutSeconds } = options;
    this.#dispatcher = dispatcherFor(route, timeoutSeconds * 1000, (error) =>
      this.#connectErrors.add(error),
    );
  }

  /** Resolves whatever the status is. Without a reply it throws a `ConnectorError`, or the signal's reason. */
  send(outgoing: HttpRequest, signal: AbortSignal): Promise<HttpReply> {
    const { method, url, label = url.pathname } = outgoing;
    const { timeoutSeconds, retryOn = ['closed', 'busy'] } = this.options;
    const [call, limitMs] = [`${method} ${label}`, timeoutSeconds * 1000];
    return withDeadline(limitMs, signal, async (deadline) => {
      const exchange = () => this.#exchange(call, outgoing, deadline);
      try {
        // undici notices an abort only once it has connected, and then sends nothing.
        return await untilAborted(
          method === 'GET' ? withRetries(exchange, retryOn, limitMs, deadline) : exchange(),
          deadline,
        );
      } catch (error) {
        signal.throwIfAborted();
        if (!deadline.aborted) throw this.#explain(call, url, error);
        const fix = `check that Berth can reach ${url.host}, or raise timeoutSeconds`;
        throw new ConnectorError(`${call} got no answer within ${timeoutSeconds} s`, fix);
      }
    });
  }

  /** Makes text from a reply safe to show: one short line, with the secrets blanked. */
  quote(text: string, maxLength?: number): string {
    return excerpt(text, [...(this.options.secrets?.() ?? [])], maxLength);
  }

  /** Ends the requests that are under way. */
  close(): Promise<void> {
    return this.#dispatcher.destroy();
  }

  async #exchange(call: string, { method, url, headers, body }: HttpRequest, signal: AbortSignal) {
    const response = await request(url, {
      method,
      headers: { ...COMMON_HEADERS, ...headers },
      body,
      dispatcher: this.#dispatcher,
      signal,
    });
    const date = Date.parse(String(response.headers.date));
    if (!Number.isNaN(date)) this.clockAheadMs = date - Date.now();
    return readReply(call, response, this.options.maxReplyBytes ?? 256 * 2 ** 20);
  }

  #explain(call: string, url: URL, error: unknown): ConnectorError {
    const Failure = this.#connectErrors.has(error as object) ? UnsentError : ConnectorError;
    if (error instanceof ConnectorError) return new Failure(error.problem, error.fix);
    // OpenSSL's `reason` is the readable part of its message.
    const { code = '', reason = messageOf(error) || code } = error as {
      code?: string;
      reason?: string;
    };
    const fix = this.options.fixFor?.(code) ?? `check that Berth can reach ${url.host}`;
    return new Failure(`${call} failed: ${this.quote(reason)}`, fix);
  }
}
