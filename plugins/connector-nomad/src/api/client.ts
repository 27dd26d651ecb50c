import {
  allPages,
  HttpClient,
  parseJson,
  statusError,
  type HttpReply,
  type TlsSettings,
} from '@berth/connector-kit';
import { ConnectorError, z } from '@berth/sdk';
import { CHECK_ADDRESS, fixForFailure, fixForStatus } from './fixes.js';
import type { NomadOptions } from './options.js';

type Query = Readonly<Record<string, string>>;

/** Nomad's HTTP API. Paths are below /v1. */
export class ApiClient {
  readonly #http: HttpClient;
  readonly #base: string;
  readonly #headers: Record<string, string> = { 'content-type': 'application/json' };

  constructor(
    private readonly options: NomadOptions,
    loadTls: () => Promise<TlsSettings>,
  ) {
    const { protocol, pathname } = new URL(options.address);
    const socketPath = protocol === 'unix:' ? decodeURIComponent(pathname) : undefined;
    this.#base = socketPath ? 'http://localhost' : options.address;
    const [token, login] = [options.token?.reveal(), options.httpAuth?.reveal()];
    const basic =
      login && Buffer.from(login.includes(':') ? login : `${login}:`).toString('base64');
    if (token) this.#headers['x-nomad-token'] = token;
    if (basic) this.#headers.authorization = `Basic ${basic}`;
    this.#http = new HttpClient({
      timeoutSeconds: options.timeoutSeconds,
      // The files are read for each connection, since Nomad's certificates are often short-lived.
      route: { socketPath, tls: loadTls },
      retryOn: ['closed'],
      secrets: () => [token, basic, login?.slice(login.indexOf(':') + 1)],
      fixFor: (code) => fixForFailure(code, options),
    });
  }

  /** The time on Nomad's clock, less up to a second, going by the date of its last reply. */
  now(): number {
    return Date.now() + this.#http.clockAheadMs;
  }

  async get<Reply>(path: string, shape: z.ZodType<Reply>, signal: AbortSignal, query?: Query) {
    return parse(shape, await this.#send(path, query, signal));
  }

  /** Every page of a list. */
  list<Row>(path: string, row: z.ZodType<Row>, signal: AbortSignal, query?: Query) {
    return allPages(`GET /v1${path}`, async (token) => {
      const page = { per_page: String(this.options.pageSize), ...(token && { next_token: token }) };
      const reply = await this.#send(path, { ...query, ...page }, signal);
      return { items: parse(z.array(row), reply), next: reply.headers['x-nomad-nexttoken'] };
    });
  }

  async post(path: string, body: object, signal: AbortSignal): Promise<void> {
    await this.#send(path, {}, signal, JSON.stringify(body));
  }

  close(): Promise<void> {
    return this.#http.close();
  }

  async #send(path: string, query: Query | undefined, signal: AbortSignal, body?: string) {
    const { region } = this.options;
    const url = new URL(`${this.#base}/v1${path}`);
    url.search = new URLSearchParams({ ...query, ...(region && { region }) }).toString();
    const method = body ? 'POST' : 'GET';
    const reply = await this.#http.send({ method, url, headers: this.#headers, body }, signal);
    if (reply.status === 200) return reply;
    const reason = this.#http.quote(reply.text);
    throw statusError(reply, reason, fixForStatus(reply.status, reason, method));
  }
}

function parse<Reply>(shape: z.ZodType<Reply>, { call, text }: HttpReply): Reply {
  const { success, data, error } = shape.safeParse(parseJson(text));
  if (success) return data;
  const field = error.issues[0]!.path.join('.');
  const problem = `${call} did not answer with Nomad's JSON${field && ` (see ${field})`}`;
  throw new ConnectorError(problem, CHECK_ADDRESS);
}
