import { hasStatus, HttpClient, parseJson, statusError, UnsentError } from '@berth/connector-kit';
import { ConnectorError, messageOf, z } from '@berth/sdk';
import { createLogin, type Headers, type Login } from './login.js';
import type { ProxmoxOptions } from './options.js';
import { requireTrusted, type Trust } from './tls.js';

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
}

/** The sockets and the login for one URL. */
export class Connection {
  /** Of the last certificate that was accepted. */
  fingerprint?: string;
  readonly http: HttpClient;
  readonly login: Login;

  constructor(
    readonly url: string,
    options: ProxmoxOptions,
    trust: Trust,
  ) {
    this.login = createLogin(options, (parameters, signal) =>
      this.#exchange({ method: 'POST', path: '/access/ticket', parameters }, {}, signal),
    );
    this.http = new HttpClient({
      timeoutSeconds: options.timeoutSeconds,
      route: {
        tls: { ca: trust.ca },
        verify: (socket) => (this.fingerprint = requireTrusted(socket, trust)),
      },
      retryOn: ['closed'],
      secrets: () => this.login.secrets,
      fixFor: () => CHECK_URL,
    });
  }

  /** Never repeats the request, not even after a 401. Resolves to the reply's `data`. */
  async postOnce(path: string, parameters: Call['parameters'], signal: AbortSignal) {
    const headers = await this.login.headers(signal).catch((error: unknown) => {
      throw new UnsentError(`the login failed: ${messageOf(error)}`);
    });
    try {
      return await this.#exchange({ method: 'POST', path, parameters }, headers, signal);
    } catch (error) {
      if (hasStatus(error, 401)) this.login.discard(headers);
      throw error;
    }
  }

  /** Logs in again after a 401, so the call must be safe to repeat. Resolves to the reply's `data`. */
  async send(call: Call, signal: AbortSignal): Promise<unknown> {
    try {
      return await this.#sendRenewingOnce(call, signal);
    } catch (error) {
      if (!hasStatus(error, 401)) throw error;
      const { user, tokenId = user } = this.login;
      const problem = `the login as ${tokenId} was refused (401 ${error.reason})`;
      throw new ConnectorError(problem, this.login.fix);
    }
  }

  async #sendRenewingOnce(call: Call, signal: AbortSignal): Promise<unknown> {
    const headers = await this.login.headers(signal);
    try {
      return await this.#exchange(call, headers, signal);
    } catch (error) {
      if (!hasStatus(error, 401) || !this.login.discard(headers)) throw error;
      return this.#exchange(call, await this.login.headers(signal), signal);
    }
  }

  /** Resolves to the reply's `data`. */
  async #exchange({ method, path, parameters }: Call, headers: Headers, signal: AbortSignal) {
    const url = new URL(`/api2/json${path}`, this.url);
    const form = new URLSearchParams(parameters).toString();
    if (method === 'GET') url.search = form;
    const content = method === 'POST' && {
      body: form,
      headers: { ...headers, 'content-type': 'application/x-www-form-urlencoded' },
    };
    const reply = await this.http.send({ method, url, label: path, headers, ...content }, signal);
    const body = envelope.safeParse(parseJson(reply.text)).data;
    if (reply.status !== 200) {
      const details = Object.entries(body?.errors ?? {}).map((error) => error.join(': '));
      throw statusError(
        reply,
        this.http.quote(`${body?.message ?? reply.statusText} ${details.join('; ')}`),
      );
    }
    if (body) return body.data;
    throw new ConnectorError(`${reply.call} did not answer with Proxmox's JSON`, CHECK_URL);
  }
}
