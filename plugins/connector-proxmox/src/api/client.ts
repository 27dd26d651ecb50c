import { ConnectorError, messageOf, type z } from '@berth/sdk';
import { hasStatus, UnsentError } from '../errors.js';
import type { ProxmoxOptions } from '../options.js';
import { createLogin, type Identity, type Login } from './login.js';
import type { Trust } from './tls.js';
import { Transport, type Call } from './transport.js';

/** Authenticated calls to one URL. */
export class ApiClient {
  readonly #transport: Transport;
  readonly #login: Login;

  constructor(
    readonly url: string,
    options: ProxmoxOptions,
    trust: Trust,
  ) {
    this.#transport = new Transport(url, trust, Math.round(options.timeoutSeconds * 1000));
    this.#login = createLogin(options, this.#transport);
  }

  get identity(): Identity {
    return this.#login.identity;
  }

  /** Of the last certificate that was accepted. */
  get fingerprint(): string | undefined {
    return this.#transport.fingerprint;
  }

  /** Turns a time by Berth's clock into the cluster's. It may come out a second early. */
  clusterTime(time: number): number {
    return time + (this.#transport.clockAheadMs ?? 0);
  }

  /** Makes text from a reply safe to show. */
  quote(text: string): string {
    return this.#transport.redactor.quote(text);
  }

  async get<Data>(
    path: string,
    schema: z.ZodType<Data>,
    signal: AbortSignal,
    parameters?: Call['parameters'],
  ): Promise<Data> {
    const reply = schema.safeParse(await this.#send({ method: 'GET', path, parameters }, signal));
    if (reply.success) return reply.data;
    const place = this.quote(['data', ...reply.error.issues[0]!.path].join('.'));
    throw new ConnectorError(`GET ${path} answered with something unexpected at ${place}`);
  }

  /** Never repeats the request, not even after a 401. Resolves to the reply's `data`. */
  async postOnce(path: string, parameters: Call['parameters'], signal: AbortSignal) {
    const headers = await this.#login.headers(signal).catch((error: unknown) => {
      throw new UnsentError(`the login failed: ${messageOf(error)}`);
    });
    try {
      return await this.#transport.send({ method: 'POST', path, parameters, headers }, signal);
    } catch (error) {
      if (hasStatus(error, 401)) this.#login.discard(headers);
      throw error;
    }
  }

  close(): Promise<void> {
    return this.#transport.close();
  }

  async #send(call: Call, signal: AbortSignal): Promise<unknown> {
    try {
      return await this.#sendRenewingOnce(call, signal);
    } catch (error) {
      if (!hasStatus(error, 401)) throw error;
      const { user, tokenId = user } = this.identity;
      const problem = `the login as ${tokenId} was refused (401 ${error.reason})`;
      throw new ConnectorError(problem, this.#login.fix);
    }
  }

  async #sendRenewingOnce(call: Call, signal: AbortSignal): Promise<unknown> {
    const headers = await this.#login.headers(signal);
    try {
      return await this.#transport.send({ ...call, headers }, signal);
    } catch (error) {
      if (!hasStatus(error, 401) || !this.#login.discard(headers)) throw error;
      return this.#transport.send({ ...call, headers: await this.#login.headers(signal) }, signal);
    }
  }
}
