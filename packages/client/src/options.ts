import { badInput, type BerthClientError } from './error.js';

/** How long a call goes on. Set on the client, and overridden by a call. */
export interface Patience {
  /** For each attempt. Default 60, which outlasts a server's wait for a cluster's first poll. */
  readonly timeoutSeconds?: number;
  /** Attempts after the first, for a call that is safe to repeat. Default 5. */
  readonly retries?: number;
  /** The first pause is one to two times this. Pauses double, up to 10 s. Default 0.25. */
  readonly retryDelaySeconds?: number;
  /** Told of each failure that is about to be retried. */
  readonly onRetry?: (error: BerthClientError) => void;
}

export interface CallOptions extends Patience {
  /** Ends the call with the signal's reason. The server may still carry the request out. */
  readonly signal?: AbortSignal;
}

export interface ClientOptions extends Patience {
  /** The server, with or without `/graphql`. In a browser it may be relative to the page. */
  readonly url: string | URL;
  readonly token: string;
  /** Lets the token go unencrypted to another machine, on a network that you trust. Default false. */
  readonly allowHttp?: boolean;
  /** In place of the global one, such as for a proxy. Subscriptions do not use it. */
  readonly fetch?: typeof fetch;
}

export interface Target {
  readonly endpoint: URL;
  readonly authorization: string;
  readonly fetch?: typeof fetch;
}

export type Settings = CallOptions & Required<Omit<Patience, 'onRetry'>>;

export const LONGEST_PAUSE_MS = 10_000;
/** Timers overflow after about 24 days. */
const MAX_SECONDS = 2_000_000;

const pageLocation = () => (globalThis as { location?: Pick<URL, 'href' | 'origin'> }).location;

/** Whether a URL names this machine in a way that never reaches the network. */
export function isLoopback({ hostname }: URL): boolean {
  return /^(localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/.test(hostname);
}

export function targetOf({ url, token, fetch, allowHttp }: ClientOptions): Target {
  // Checked here because `fetch` would quote a bad header in its error.
  if (typeof token !== 'string' || !/^[!-~]+$/.test(token.trim())) {
    throw badInput('token', 'must be an API token, which is ASCII with no spaces');
  }
  const endpoint = endpointOf(url);
  // A page that came from the server has already made that choice.
  const isOwnServer = endpoint.origin === pageLocation()?.origin;
  if (endpoint.protocol === 'http:' && !isLoopback(endpoint) && !isOwnServer && !allowHttp) {
    throw badInput(
      'url',
      'would send the token unencrypted to another machine; use https, or set allowHttp on a network that you trust',
    );
  }
  return { endpoint, authorization: `Bearer ${token.trim()}`, fetch };
}

function endpointOf(written: string | URL | undefined): URL {
  const page = pageLocation()?.href;
  const url =
    written !== undefined && URL.canParse(String(written), page) && new URL(written, page);
  if (!url || !['http:', 'https:'].includes(url.protocol)) {
    throw badInput('url', 'must be a URL such as http://127.0.0.1:4000');
  }
  if (url.username || url.password) throw badInput('url', 'must not hold credentials; give token');
  return new URL(`${url.origin}${url.pathname.replace(/\/*(\/graphql\/*)?$/, '')}/graphql`);
}

export function settingsOf(client: Patience, call: CallOptions = {}): Settings {
  const timeoutSeconds = call.timeoutSeconds ?? client.timeoutSeconds ?? 60;
  const retries = call.retries ?? client.retries ?? 5;
  const retryDelaySeconds = call.retryDelaySeconds ?? client.retryDelaySeconds ?? 0.25;
  if (!(timeoutSeconds > 0 && timeoutSeconds <= MAX_SECONDS)) {
    throw badInput('timeoutSeconds', `must be above 0 and at most ${MAX_SECONDS}`);
  }
  if (!(retries >= 0 && Math.floor(retries) === retries)) {
    throw badInput('retries', 'must be a whole number from 0, or Infinity');
  }
  if (!(Number.isFinite(retryDelaySeconds) && retryDelaySeconds >= 0)) {
    throw badInput('retryDelaySeconds', 'must be 0 or more');
  }
  const onRetry = call.onRetry ?? client.onRetry;
  return { timeoutSeconds, retries, retryDelaySeconds, onRetry, signal: call.signal };
}
