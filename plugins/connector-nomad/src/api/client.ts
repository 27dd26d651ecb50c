import { ConnectorError, excerpt, messageOf, z } from '@berth/sdk';
import { Agent, buildConnector, fetch, interceptors, type Dispatcher } from 'undici';
import { StatusError } from '../errors.js';
import type { NomadOptions } from '../options.js';
import { fixForFailure, fixForStatus, CHECK_ADDRESS } from './fixes.js';
import type { TlsFiles } from './tls.js';

const MAX_REPLY_BYTES = 256 * 2 ** 20;

type Query = Readonly<Record<string, string>>;

interface Call {
  /** Below /v1. */
  readonly path: string;
  readonly query?: Query;
  /** Makes it a POST. */
  readonly body?: object;
}

/** Nomad may close an idle connection just as it is reused. Only a GET is safe to repeat. */
const retryClosedSockets = interceptors.retry({
  methods: ['GET'],
  errorCodes: ['UND_ERR_SOCKET', 'ECONNRESET', 'EPIPE'],
  statusCodes: [],
  maxRetries: 1,
  minTimeout: 10,
});

function createAgent(options: NomadOptions, loadTls: () => Promise<TlsFiles>): Agent {
  const timeout = options.timeoutSeconds * 1000;
  const { protocol, pathname } = new URL(options.address);
  const socketPath = protocol === 'unix:' ? decodeURIComponent(pathname) : undefined;
  const settings = { timeout, socketPath, rejectUnauthorized: !options.skipVerify };

  /** The files are read for each connection, since Nomad's certificates are often short-lived. */
  async function connect(target: buildConnector.Options, callback: buildConnector.Callback) {
    try {
      const servername = options.tlsServerName ?? target.servername;
      buildConnector({ ...settings, ...(await loadTls()) })({ ...target, servername }, callback);
    } catch (error) {
      callback(error as Error, null);
    }
  }

  return new Agent({
    headersTimeout: timeout,
    bodyTimeout: timeout,
    maxResponseSize: MAX_REPLY_BYTES,
    connect: (target, callback) => void connect(target, callback),
  });
}

/** Nomad's HTTP API. Its errors carry no `cause`, which could hold a credential. */
export class ApiClient {
  readonly #dispatcher: Dispatcher;
  readonly #base: string;
  readonly #headers: Record<string, string> = {};
  readonly #secrets: (string | undefined)[];
  #clockAheadMs = 0;

  constructor(
    private readonly options: NomadOptions,
    loadTls: () => Promise<TlsFiles>,
  ) {
    this.#dispatcher = createAgent(options, loadTls).compose(retryClosedSockets);
    this.#base = options.address.startsWith('unix:') ? 'http://localhost' : options.address;
    const [token, login] = [options.token?.reveal(), options.httpAuth?.reveal()];
    const basic =
      login && Buffer.from(login.includes(':') ? login : `${login}:`).toString('base64');
    if (token) this.#headers['x-nomad-token'] = token;
    if (basic) this.#headers.authorization = `Basic ${basic}`;
    const password = login?.slice(login.indexOf(':') + 1);
    this.#secrets = [token, basic, password];
  }

  /** The time on Nomad's clock, less up to a second, going by the date of its last reply. */
  now(): number {
    return Date.now() + this.#clockAheadMs;
  }

  async get<Reply>(path: string, shape: z.ZodType<Reply>, signal: AbortSignal, query?: Query) {
    return parse(path, shape, (await this.#send({ path, query }, signal)).text);
  }

  /** Every page of a list. */
  async list<Row>(path: string, row: z.ZodType<Row>, signal: AbortSignal, query?: Query) {
    const pages: Row[][] = [];
    const seen = new Set<string>();
    let page: Query = { ...query, per_page: String(this.options.pageSize) };
    for (;;) {
      const { text, nextToken } = await this.#send({ path, query: page }, signal);
      pages.push(parse(path, z.array(row), text));
      if (!nextToken) return pages.flat();
      if (seen.has(nextToken)) {
        const fix = 'let the proxy in front of Nomad pass the query string on';
        throw new ConnectorError(`GET /v1${path} gave the same page twice`, fix);
      }
      seen.add(nextToken);
      page = { ...page, next_token: nextToken };
    }
  }

  async post(path: string, body: object, signal: AbortSignal): Promise<void> {
    await this.#send({ path, body }, signal);
  }

  close(): Promise<void> {
    return this.#dispatcher.destroy();
  }

  async #send(call: Call, signal: AbortSignal) {
    const name = `${call.body ? 'POST' : 'GET'} /v1${call.path}`;
    const { status, headers, text } = await this.#exchange(call, signal).catch((error: unknown) => {
      signal.throwIfAborted();
      // `fetch` wraps what went wrong in a "fetch failed".
      const cause = error instanceof TypeError && error.cause ? error.cause : error;
      const { code = '', reason } = cause as { code?: string; reason?: string };
      const problem = `${name} failed: ${excerpt(reason ?? (messageOf(cause) || code), this.#secrets)}`;
      throw new ConnectorError(problem, fixForFailure(code, this.options));
    });
    if (status !== 200) {
      const reason = excerpt(text, this.#secrets);
      throw new StatusError(name, status, reason, fixForStatus(status, reason, name));
    }
    const date = Date.parse(headers.get('date') ?? '');
    if (!Number.isNaN(date)) this.#clockAheadMs = date - Date.now();
    return { text, nextToken: headers.get('x-nomad-nexttoken') };
  }

  async #exchange({ path, query, body }: Call, signal: AbortSignal) {
    const { region } = this.options;
    const url = new URL(`${this.#base}/v1${path}`);
    url.search = new URLSearchParams({ ...query, ...(region && { region }) }).toString();
    const response = await fetch(url, {
      headers: { ...this.#headers, ...(body && { 'content-type': 'application/json' }) },
      ...(body && { method: 'POST', body: JSON.stringify(body) }),
      redirect: 'manual',
      dispatcher: this.#dispatcher,
      signal,
    });
    return { status: response.status, headers: response.headers, text: await response.text() };
  }
}

function parse<Reply>(path: string, shape: z.ZodType<Reply>, text: string): Reply {
  try {
    return shape.parse(JSON.parse(text));
  } catch (error) {
    const field = error instanceof z.ZodError ? error.issues[0]!.path.join('.') : '';
    const problem = `GET /v1${path} did not answer with Nomad's JSON${field && ` (see ${field})`}`;
    throw new ConnectorError(problem, CHECK_ADDRESS);
  }
}
