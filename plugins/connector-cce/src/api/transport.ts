import { setMaxListeners } from 'node:events';
import { ConnectorError, excerpt, messageOf, z } from '@berth/sdk';
import { StatusError } from '../errors.js';
import type { CceOptions } from '../options.js';
import { text } from './fields.js';
import { authorization, sdkDate, SIGNATURE_MS } from './signing.js';

const MAX_QUOTED_LENGTH = 300;

export interface Call<Reply> {
  readonly method: 'GET' | 'POST';
  readonly url: URL;
  readonly body?: object;
  /** The IAM action that it needs. */
  readonly permission: string;
  readonly reply: z.ZodType<Reply>;
  /** By the server's clock. The signature is dated so that the gateway refuses the call after this. */
  readonly expiresAt?: number;
}

export interface Answer<Reply> {
  readonly reply: Reply;
  /** When it was given, by the server's clock. Without a `Date` header, when it was asked for. */
  readonly at: number;
}

/** CCE, its gateway and ECS each have their own shape. */
const errorBody = z
  .object({
    errorCode: text,
    errorMessage: text,
    error_code: text,
    error_msg: text,
    message: text.catch(undefined),
    reason: text.catch(undefined),
    request_id: text,
    error: z.object({ code: text, message: text }).optional().catch(undefined),
  })
  .optional()
  .catch(undefined);

function parseJson(body: string): unknown {
  try {
    return JSON.parse(body);
  } catch {
    return undefined;
  }
}

/** Makes authenticated calls, each once. */
export class Transport {
  constructor(private readonly options: CceOptions) {}

  async call<Reply>(call: Call<Reply>, signal: AbortSignal): Promise<Answer<Reply>> {
    const askedAt = Date.now();
    const name = `${call.method} ${call.url.origin}${call.url.pathname}`;
    const { response, body } = await this.#exchange(name, call, signal);
    const requestId = this.quote(response.headers.get('x-request-id') ?? '');
    const json = parseJson(body);
    if (response.ok) {
      const reply = call.reply.safeParse(json);
      const at = Date.parse(response.headers.get('date') ?? '') || askedAt;
      if (reply.success) return { reply: reply.data, at };
      const field = this.quote(reply.error.issues[0]?.path.join('.') ?? '') || 'the body';
      const problem = `${name} gave a reply that Berth cannot read, at ${field}`;
      throw new ConnectorError(
        requestId ? `${problem} (request ${requestId})` : problem,
        'check region, cceEndpoint and ecsEndpoint',
      );
    }
    const error = errorBody.parse(json);
    const { errorMessage, error_msg: gatewayMessage, message, reason } = error ?? {};
    const texts = new Set([errorMessage, gatewayMessage, error?.error?.message, reason, message]);
    const rejection = {
      status: response.status,
      code: this.quote(error?.errorCode ?? error?.error_code ?? error?.error?.code ?? ''),
      reason: this.quote([...texts].filter(Boolean).join(': ') || body),
      requestId: requestId || this.quote(error?.request_id ?? ''),
    };
    throw new StatusError(name, rejection, this.#fixFor(response.status, call));
  }

  /** Makes the other side's text one short line. The gateway repeats signed headers in a 401. */
  quote(words: string): string {
    const { accessKey, secretKey, securityToken, token } = this.options;
    const secrets = [accessKey, secretKey, securityToken, token].map((secret) => secret?.reveal());
    return excerpt(words, secrets, MAX_QUOTED_LENGTH);
  }

  async #exchange(name: string, call: Call<unknown>, signal: AbortSignal) {
    signal.throwIfAborted();
    const { timeoutSeconds } = this.options;
    // Not AbortSignal.any: on Node 20 it leaks on a long-lived parent and can lose a timeout.
    const controller = new AbortController();
    const abort = () => controller.abort();
    const timer = setTimeout(abort, timeoutSeconds * 1000);
    setMaxListeners(0, signal);
    signal.addEventListener('abort', abort);
    try {
      const body = call.body && JSON.stringify(call.body);
      const response = await fetch(call.url, {
        method: call.method,
        headers: this.#headers(call, body ?? ''),
        body,
        // Following one would hand the credentials to another host.
        redirect: 'manual',
        signal: controller.signal,
      });
      return { response, body: await response.text() };
    } catch (error) {
      signal.throwIfAborted();
      const cause = controller.signal.aborted
        ? `no reply in ${timeoutSeconds} s`
        : this.quote(messageOf((error instanceof Error && error.cause) || error));
      throw new ConnectorError(
        `${name} failed: ${cause || 'no connection'}`,
        `check that Berth can reach ${call.url.host}`,
      );
    } finally {
      clearTimeout(timer);
      signal.removeEventListener('abort', abort);
    }
  }

  #headers({ method, url, expiresAt }: Call<unknown>, body: string): Record<string, string> {
    const { projectId, accessKey, secretKey, securityToken, token } = this.options;
    const common = { 'content-type': 'application/json', 'x-project-id': projectId };
    if (!accessKey || !secretKey) return { ...common, 'x-auth-token': token?.reveal() ?? '' };
    const headers = {
      ...common,
      'x-sdk-date': sdkDate(
        new Date(expiresAt === undefined ? Date.now() : expiresAt - SIGNATURE_MS),
      ),
      ...(securityToken && { 'x-security-token': securityToken.reveal() }),
    };
    const parts = { method, url, headers, body };
    return {
      ...headers,
      authorization: authorization(parts, accessKey.reveal(), secretKey.reveal()),
    };
  }

  #fixFor(status: number, { permission, expiresAt }: Call<unknown>): string | undefined {
    if (status < 400) return 'give the final address as the endpoint; redirects are not followed';
    if (status === 403) return `grant ${permission} in IAM`;
    if (status === 404) return 'check region, projectId and clusterId';
    if (status !== 401) return undefined;
    if (expiresAt !== undefined)
      return 'it may have expired on its way; if that goes on, run berth check';
    if (this.options.token) return 'get a new project-scoped token, or use accessKey and secretKey';
    const keys = this.options.securityToken
      ? 'that the temporary keys and securityToken have not expired'
      : 'accessKey and secretKey';
    return `check ${keys}, and that this machine's clock is right to 15 minutes`;
  }
}
