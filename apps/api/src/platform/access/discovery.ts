// Reads what an OpenID Connect provider publishes: its endpoints and its signing keys.
import { isSecureUrl } from '@berth/host';
import { messageOf } from '@berth/sdk';
import { createRemoteJWKSet } from 'jose';
import { allowInsecureRequests, discovery, type ServerMetadata } from 'openid-client';

const TIMEOUT_SECONDS = 5;

/** The endpoints that the console uses. */
export const CONSOLE_ENDPOINTS = [
  'authorization_endpoint',
  'token_endpoint',
  'revocation_endpoint',
  'end_session_endpoint',
] as const;

export interface Published {
  readonly metadata: ServerMetadata;
  readonly keys: ReturnType<typeof createRemoteJWKSet>;
}

/** Node's `fetch` says only "fetch failed", and keeps the reason in `cause`. */
function reasonOf(error: unknown): string {
  const { cause, code } = Object(error) as { cause?: unknown; code?: string };
  if (cause instanceof Response) return `${messageOf(error)}, HTTP ${cause.status}`;
  if (cause instanceof Error) return reasonOf(cause);
  return messageOf(error) || String(code);
}

function cannotRead(url: string) {
  return (error: unknown): never => {
    throw new Error(`Cannot read ${url} (${reasonOf(error)}).`);
  };
}

export async function discover(issuer: string): Promise<Published> {
  const url = `${issuer.replace(/\/$/, '')}/.well-known/openid-configuration`;
  // Plain HTTP gets past the configuration only on loopback.
  const options = { timeout: TIMEOUT_SECONDS, execute: [allowInsecureRequests] };
  const found = await discovery(new URL(url), 'berth', {}, undefined, options).catch(
    cannotRead(url),
  );
  const metadata = found.serverMetadata();
  if (metadata.issuer !== issuer)
    throw new Error(`The provider calls itself "${metadata.issuer}", and not "${issuer}".`);
  if (!metadata.jwks_uri) throw new Error(`${url} has no jwks_uri.`);
  for (const name of ['jwks_uri', ...CONSOLE_ENDPOINTS] as const) {
    if (metadata[name] !== undefined && !isSecureUrl(metadata[name]))
      throw new Error(`The provider's ${name} is not an https URL: ${metadata[name]}`);
  }

  // The set is read this once. Left to itself, jose would try again for every token during an outage.
  const keys = createRemoteJWKSet(new URL(metadata.jwks_uri), {
    timeoutDuration: TIMEOUT_SECONDS * 1000,
    cacheMaxAge: Infinity,
    cooldownDuration: Infinity,
  });
  await keys.reload().catch(cannotRead(metadata.jwks_uri));
  return { metadata, keys };
}
