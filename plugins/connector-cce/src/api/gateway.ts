import { HttpClient, parseJson, statusError } from '@berth/connector-kit';
import { ConnectorError, z } from '@berth/sdk';
import { CloudError } from './errors.js';
import { text } from './fields.js';
import type { CceOptions } from './options.js';
import { authorization, sdkDate, SIGNATURE_MS } from './signing.js';

const MAX_QUOTED_LENGTH = 300;

export interface Call<Reply> {
  readonly method: 'GET' | 'POST' | 'DELETE';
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

/** Makes signed calls to CCE and ECS, each once: the scaler and the next poll decide what is repeated. */
export class Gateway {
  readonly #http: HttpClient;

  constructor(private readonly options: CceOptions) {
    const { timeoutSeconds, accessKey, secretKey, securityToken, token } = options;
    const secrets = () =>
      [accessKey, secretKey, securityToken, token].map((secret) => secret?.reveal());
    this.#http = new HttpClient({ timeoutSeconds, retryOn: [], secrets });
  }

  async call<Reply>(call: Call<Reply>, signal: AbortSignal): Promise<Answer<Reply>> {
    const askedAt = Date.now();
    const { method, url } = call;
    const body = call.body && JSON.stringify(call.body);
    const headers = this.#headers(call, body ?? '');
    const label = url.origin + url.pathname;
    const response = await this.#http.send({ method, url, label, headers, body }, signal);
    const requestId = this.quote(response.headers['x-request-id'] ?? '');
    const json = parseJson(response.text);
    if (response.status < 300) {
      const reply = call.reply.safeParse(json);
      const at = Date.parse(response.headers.date ?? '') || askedAt;
      if (reply.success) return { reply: reply.data, at };
      const field = this.quote(reply.error.issues[0]?.path.join('.') ?? '') || 'the body';
      const problem = `${response.call} gave a reply that Berth cannot read, at ${field}`;
      throw new ConnectorError(
        requestId ? `${problem} (request ${requestId})` : problem,
        'check region, cceEndpoint and ecsEndpoint',
      );
    }
    const error = errorBody.parse(json);
    const { errorMessage, error_msg: gatewayMessage, message, reason } = error ?? {};
    const texts = new Set([errorMessage, gatewayMessage, error?.error?.message, reason, message]);
    const code = this.quote(error?.errorCode ?? error?.error_code ?? error?.error?.code ?? '');
    const said = this.quote([...texts].filter(Boolean).join(': ') || response.text);
    const id = requestId || this.quote(error?.request_id ?? '');
    const words = [code, said, id && `(request ${id})`].filter(Boolean).join(' ');
    throw new CloudError(statusError(response, words, this.#fixFor(response.status, call)), code);
  }

  /** Makes the other side's text one short line. The gateway repeats signed headers in a 401. */
  quote(words: string): string {
    return this.#http.quote(words, MAX_QUOTED_LENGTH);
  }

  close(): Promise<void> {
    return this.#http.close();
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
