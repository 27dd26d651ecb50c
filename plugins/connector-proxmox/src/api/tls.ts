import type { TLSSocket } from 'node:tls';
import { readCertificate } from '@berth/connector-kit';
import { badInput, ConnectorError, messageOf, type ConnectorContext } from '@berth/sdk';
import type { ProxmoxOptions } from './options.js';

/** With neither field, Node's own certificate authorities are trusted. */
export interface Trust {
  readonly ca?: string;
  readonly fingerprints?: readonly string[];
}

export async function loadTrust(
  { caFile, fingerprints }: ProxmoxOptions,
  context: ConnectorContext,
): Promise<Trust> {
  if (caFile === undefined) return { fingerprints };
  try {
    return { ca: await readCertificate(context.resolvePath(caFile)) };
  } catch (error) {
    const problem = `cannot read a PEM certificate from ${caFile} (${messageOf(error)})`;
    throw badInput('caFile', `${problem}; copy /etc/pve/pve-root-ca.pem from a node`);
  }
}

/** Returns the certificate's fingerprint, or throws an error that names it. */
export function requireTrusted(socket: TLSSocket, { fingerprints }: Trust): string {
  const presented = socket.getPeerCertificate().fingerprint256;
  if (fingerprints ? fingerprints.includes(presented) : socket.authorized) return presented;
  const certificate = `the TLS certificate with fingerprint ${presented}`;
  const pin = 'compare it with `pvenode cert info` on the node, then list it in fingerprints';
  if (fingerprints) throw new ConnectorError(`${certificate} is not pinned`, pin);
  throw new ConnectorError(
    `${certificate} is not trusted (${String(socket.authorizationError)})`,
    `set caFile to a copy of /etc/pve/pve-root-ca.pem and use a host name that the certificate lists; or ${pin}`,
  );
}
