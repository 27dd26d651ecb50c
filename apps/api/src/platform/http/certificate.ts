// Reads the certificate and the key that Berth serves TLS with.
import { createPrivateKey, X509Certificate } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { isIP } from 'node:net';
import { createSecureContext } from 'node:tls';
import { messageOf, type Finding } from '@berth/sdk';

const EXPIRES_SOON_MS = 14 * 86_400_000;

export interface TlsFiles {
  /** The server's certificate in PEM, followed by any intermediate ones. */
  readonly certFile: string;
  readonly keyFile: string;
}

export interface Certificate {
  readonly pem: { readonly cert: string; readonly key: string };
  readonly leaf: X509Certificate;
}

function attempt<Result>(work: () => Result, problem: string): Result {
  try {
    return work();
  } catch (error) {
    throw new Error(`${problem} (${messageOf(error)}).`);
  }
}

const read = (file: string) =>
  readFile(file, 'utf8').catch((error: unknown) => {
    throw new Error(`Cannot read ${file} for TLS (${messageOf(error)}).`);
  });

/** Throws unless the two files make a pair. Gives `known` back if they have not changed. */
export async function readCertificate(
  { certFile, keyFile }: TlsFiles,
  known?: Certificate,
): Promise<Certificate> {
  const pem = { cert: await read(certFile), key: await read(keyFile) };
  if (pem.cert === known?.pem.cert && pem.key === known.pem.key) return known;
  const leaf = attempt(() => new X509Certificate(pem.cert), `${certFile} holds no PEM certificate`);
  const key = attempt(
    () => createPrivateKey({ key: pem.key, passphrase: '' }),
    `${keyFile} holds no PEM key without a passphrase`,
  );
  if (!leaf.checkPrivateKey(key))
    throw new Error(`The key in ${keyFile} is not that of the first certificate in ${certFile}.`);
  attempt(() => createSecureContext(pem), `${certFile} cannot be used for TLS`);
  return { pem, leaf };
}

export const expiryOf = ({ leaf }: Certificate) => new Date(leaf.validTo).toISOString();

/** Why clients would refuse it at this time, if they would. */
export function lapseOf(certificate: Certificate, now: number): string | undefined {
  const validFrom = new Date(certificate.leaf.validFrom);
  if (now < validFrom.getTime())
    return `The certificate is not valid until ${validFrom.toISOString()}.`;
  const expiry = expiryOf(certificate);
  return now > Date.parse(expiry) ? `The certificate expired at ${expiry}.` : undefined;
}

/** The host for a link to the server: where it listens, unless the certificate is only for other names. */
export function hostFor({ leaf }: Certificate, listening: string): string {
  if (isIP(listening) ? leaf.checkIP(listening) : leaf.checkHost(listening)) return listening;
  return /(?:^|, )DNS:([\w.-]+)(?:,|$)/.exec(leaf.subjectAltName ?? '')?.[1] ?? listening;
}

export async function checkCertificate(files: TlsFiles): Promise<Finding> {
  try {
    const certificate = await readCertificate(files);
    const fix = `Renew ${files.certFile}.`;
    const lapse = lapseOf(certificate, Date.now());
    if (lapse) return { level: 'error', message: lapse, fix };
    const expiry = expiryOf(certificate);
    const message = `The certificate for ${certificate.leaf.subjectAltName ?? 'no host name'} matches its key, and is valid until ${expiry}.`;
    const isSoon = Date.parse(expiry) - Date.now() < EXPIRES_SOON_MS;
    return isSoon ? { level: 'warning', message, fix } : { level: 'ok', message };
  } catch (error) {
    return { level: 'error', message: messageOf(error) };
  }
}
