// Which server a command talks to, and with which token.
import { isIPv6 } from 'node:net';
import { networkInterfaces } from 'node:os';
import { isLoopback } from '@berth/client';
import { badInput } from '@berth/sdk';
import { checkToken, readGeneratedToken, tokenFromVariable } from '../admin-token.js';
import {
  configuredDataDir,
  configuredHost,
  configuredPathPrefix,
  configuredPort,
  configuredTls,
  variable,
} from '../environment.js';

export interface ServerFlags {
  readonly url?: string;
  readonly token?: string;
  readonly json?: boolean;
}

export interface Target {
  readonly endpoint: URL;
  readonly token: string;
  /** Where the token came from, for when the server refuses it. */
  readonly tokenSource: string;
}

/** A server that listens on every address is reached by loopback. */
export function reachableUrl(listening: string): string {
  return listening.replace('//0.0.0.0:', '//127.0.0.1:').replace('//[::]:', '//[::1]:');
}

/** Where `berth serve` would be reached, were it run with the same variables. */
function ownServerUrl(): string {
  const port = configuredPort();
  if (port === 0) throw badInput('PORT', '0 does not say where the server is; give --url');
  const [scheme, host] = [configuredTls() ? 'https' : 'http', configuredHost()];
  return reachableUrl(
    `${scheme}://${isIPv6(host) ? `[${host}]` : host}:${port}${configuredPathPrefix()}`,
  );
}

function endpointOf(written: string, source: string): URL {
  const url = URL.parse(written);
  if (!url || !['http:', 'https:'].includes(url.protocol)) {
    throw badInput(source, 'must give a URL such as http://127.0.0.1:4000');
  }
  if (url.username || url.password) {
    throw badInput(source, 'must not hold credentials; give the token with --token');
  }
  return new URL(`${url.origin}${url.pathname.replace(/\/*(graphql\/*)?$/, '')}/graphql`);
}

function findEndpoint({ url }: ServerFlags): URL {
  if (url !== undefined) return endpointOf(url, '--url');
  const named = variable('BERTH_URL');
  return named ? endpointOf(named, 'BERTH_URL') : endpointOf(ownServerUrl(), 'HOST');
}

function isOwnAddress({ hostname }: URL): boolean {
  const own = Object.values(networkInterfaces()).flatMap((addresses) => addresses ?? []);
  return own.some(({ address }) => hostname === address || hostname === `[${address}]`);
}

function refusePlainHttp(endpoint: URL): void {
  if (endpoint.protocol === 'https:' || /^(true|1)$/i.test(variable('BERTH_ALLOW_HTTP') ?? ''))
    return;
  if (isLoopback(endpoint) || isOwnAddress(endpoint)) return;
  throw new Error(
    `The token would go unencrypted to ${endpoint.origin}. Use https, or on a network that you trust, set BERTH_ALLOW_HTTP=true.`,
  );
}

export async function findTarget(flags: ServerFlags): Promise<Target> {
  const endpoint = findEndpoint(flags);
  const credentials = await findToken(flags, endpoint);
  refusePlainHttp(endpoint);
  return { endpoint, ...credentials };
}

async function findToken(flags: ServerFlags, endpoint: URL): Promise<Omit<Target, 'endpoint'>> {
  if (flags.token !== undefined) {
    return { token: checkToken(flags.token.trim(), '--token'), tokenSource: '--token' };
  }
  for (const tokenSource of ['BERTH_TOKEN', 'BERTH_ADMIN_TOKEN']) {
    const token = tokenFromVariable(tokenSource);
    if (token) return { token, tokenSource };
  }
  // The generated token is this machine's, and must not reach another by a slip in the URL.
  if (isLoopback(endpoint)) {
    const dataDir = configuredDataDir();
    const token = await readGeneratedToken(dataDir);
    if (token) return { token, tokenSource: dataDir };
  }
  throw new Error(`There is no token for ${endpoint.origin}; give --token, or set BERTH_TOKEN.`);
}

/** What to try when no server has answered, for this reason. */
export function remedyFor(reason: string): string {
  if (/altnames/i.test(reason)) return 'Give --url a name that the certificate is for.';
  return /certificate|\bCERT_|_CERT\b|UNABLE_TO_VERIFY/.test(reason)
    ? 'For a private authority, set NODE_EXTRA_CA_CERTS to its file. Or check --url.'
    : 'Start the server with berth serve, or check --url.';
}
