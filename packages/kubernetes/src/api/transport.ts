import { once } from 'node:events';
import http, { type IncomingMessage } from 'node:http';
import https, { type RequestOptions } from 'node:https';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import type { KubeConfig } from '@kubernetes/client-node';

const MAX_ATTEMPTS = 5;

export interface Call {
  readonly method: 'GET' | 'PUT' | 'POST';
  /** From the server's root, with any query. */
  readonly path: string;
  readonly body?: unknown;
}

export interface Answer {
  readonly status: number;
  readonly text: string;
  /** From `Retry-After`, which the API server gives in seconds. */
  readonly retryAfterSeconds?: number;
  /** The credentials that were sent. Berth knows those of a kubeconfig from nowhere else. */
  readonly secrets: readonly (string | undefined)[];
}

/** A credential plugin may hang, and the library has no way to cancel it. */
async function authenticate(config: KubeConfig, signal: AbortSignal): Promise<RequestOptions> {
  const options: RequestOptions = {};
  await Promise.race([config.applyToHTTPSOptions(options), once(signal, 'abort')]);
  signal.throwIfAborted();
  return options;
}

function secretsIn({ auth, headers }: RequestOptions): Answer['secrets'] {
  const { Authorization: bearer } = (headers ?? {}) as { Authorization?: string };
  const basic = auth ? [Buffer.from(auth).toString('base64'), auth.replace(/^.*?:/, '')] : [];
  return [bearer?.replace(/^Bearer /, ''), ...basic];
}

/** The library supplies TLS, proxy and credentials. Its generated calls cannot be aborted. */
async function exchange(
  config: KubeConfig,
  { method, path, body }: Call,
  signal: AbortSignal,
): Promise<Answer> {
  signal.throwIfAborted();
  const url = new URL(config.getCurrentCluster()!.server + path);
  const options = await authenticate(config, signal);
  const { agent, auth, headers } = options;
  const response = await new Promise<IncomingMessage>((resolve, reject) => {
    const request = (url.protocol === 'http:' ? http : https).request(
      url,
      { method, agent, auth, headers, signal },
      resolve,
    );
    request.on('error', reject);
    request.setHeader('accept', 'application/json').setHeader('accept-encoding', 'gzip');
    request.setHeader('content-type', 'application/json').setHeader('user-agent', 'berth');
    request.end(body === undefined ? undefined : JSON.stringify(body));
  });
  const bytes = await buffer(response);
  const zipped = response.headers['content-encoding'] === 'gzip';
  const plain = zipped ? await promisify(gunzip)(bytes) : bytes;
  const retryAfter = response.headers['retry-after'] ?? '';
  return {
    status: response.statusCode ?? 0,
    text: plain.toString(),
    retryAfterSeconds: /^\d+$/.test(retryAfter) ? Number(retryAfter) : undefined,
    secrets: secretsIn(options),
  };
}

/**
 * A busy API server sheds load as a matter of routine, and says when to come back. A read waits for
 * that while its time lasts. A write does not, since what it was based on may have changed by then.
 */
export async function exchangePatiently(
  config: KubeConfig,
  call: Call,
  limitMs: number,
  signal: AbortSignal,
): Promise<Answer> {
  const deadline = performance.now() + limitMs;
  for (let attempt = 1; ; attempt++) {
    const answer = await exchange(config, call, signal);
    const { status, retryAfterSeconds } = answer;
    const isBusy = status === 429 || (status >= 500 && retryAfterSeconds !== undefined);
    const pauseMs = (retryAfterSeconds ?? 1) * 1000;
    const mayRetry = attempt < MAX_ATTEMPTS && performance.now() + pauseMs < deadline;
    if (call.method !== 'GET' || !isBusy || !mayRetry) return answer;
    await sleep(pauseMs, undefined, { signal });
  }
}
