import { X509Certificate } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { TLSSocket } from 'node:tls';
import { badInput, ConnectorError, messageOf, type ConnectorContext } from '@berth/sdk';
import { buildConnector } from 'undici';
import type { ProxmoxOptions } from '../options.js';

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
    const pem = await readFile(context.resolvePath(caFile), 'utf8');
    // TLS ignores a malformed CA, and would then blame the server.
    new X509Certificate(pem);
    return { ca: pem };
  } catch (error) {
    const problem = `cannot read a PEM certificate from ${caFile} (${messageOf(error)})`;
    throw badInput('caFile', `${problem}; copy /etc/pve/pve-root-ca.pem from a node`);
  }
}

function distrust(socket: TLSSocket, presented: string, trust: Trust): ConnectorError | undefined {
  const certificate = `the TLS certificate with fingerprint ${presented}`;
  const pin = 'compare it with `pvenode cert info` on the node, then list it in fingerprints';
  if (trust.fingerprints) {
    if (trust.fingerprints.includes(presented)) return undefined;
    return new ConnectorError(`${certificate} is not pinned`, pin);
  }
  if (socket.authorized) return undefined;
  return new ConnectorError(
    `${certificate} is not trusted (${String(socket.authorizationError)})`,
    `set caFile to a copy of /etc/pve/pve-root-ca.pem and use a host name that the certificate lists; or ${pin}`,
  );
}

/** Hands a socket over only once its certificate is trusted, so nothing is sent before that. */
export function verifyingConnector(
  trust: Trust,
  timeoutMs: number,
  onTrusted: (fingerprint: string) => void,
): buildConnector.connector {
  const connect = buildConnector({
    ca: trust.ca,
    timeout: timeoutMs,
    // Judged below instead, where a refusal can name the certificate.
    rejectUnauthorized: false,
    // A resumed session presents no certificate to judge.
    maxCachedSessions: 0,
  });
  return (target, callback) =>
    connect(target, (error, socket) => {
      if (error) return callback(error, null);
      if (!(socket instanceof TLSSocket)) return callback(null, socket);
      const presented = socket.getPeerCertificate().fingerprint256;
      const refusal = distrust(socket, presented, trust);
      if (refusal) {
        socket.destroy();
        return callback(refusal, null);
      }
      onTrusted(presented);
      return callback(null, socket);
    });
}
