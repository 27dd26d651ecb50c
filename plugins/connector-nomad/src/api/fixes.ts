// What to tell the operator when a call fails.
import type { NomadOptions } from './options.js';

export const CHECK_ADDRESS =
  "check that address (or NOMAD_ADDR) names a running agent's HTTP port, usually 4646";
export const SET_TOKEN = 'set token (or NOMAD_TOKEN, with NOMAD_ADDR) to';
export const NODE_WRITE_FIX = 'add node { policy = "write" } to a policy of the token';
export const LIFECYCLE_FIX =
  'add "alloc-lifecycle" to the capabilities of each namespace rule of the token';
export const LIST_JOBS_FIX =
  'add "list-jobs" to the capabilities of each namespace rule of the token';

export function fixForStatus(status: number, reason: string, method: string): string | undefined {
  if (status === 403 && method === 'POST') return NODE_WRITE_FIX;
  if (status === 403 || /signed token|ACL token (not found|expired)/.test(reason))
    return `${SET_TOKEN} the secret ID of a valid ACL token`;
  if (status === 401) return 'set httpAuth (or NOMAD_HTTP_AUTH, with NOMAD_ADDR) to USER:PASSWORD';
  if (reason.includes('HTTP request to an HTTPS server')) return 'start the address with https://';
  if (reason.includes('No path to region')) return 'correct region (or NOMAD_REGION)';
  return status === 404 ? CHECK_ADDRESS : undefined;
}

/** `code` is Node's or undici's. */
export function fixForFailure(code: string, { address, clientCertFile }: NomadOptions): string {
  if (code.includes('ALTNAME'))
    return 'set tlsServerName to a name in the certificate, such as server.global.nomad';
  if (/WRONG_VERSION|PACKET_LENGTH/.test(code)) return 'start the address with http://';
  // A server that refuses a client's certificate may just hang up.
  const hungUp = address.startsWith('https:') && /SOCKET|ECONNRESET|EPIPE/.test(code);
  if (code.includes('ALERT') || (hungUp && !clientCertFile))
    return "set clientCertFile and clientKeyFile to a pair that Nomad's CA has signed";
  if (/CERT|SIGNATURE/.test(code)) return "set caFile (or NOMAD_CACERT) to Nomad's CA certificate";
  return CHECK_ADDRESS;
}
