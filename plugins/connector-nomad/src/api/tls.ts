import { readdir, readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { createSecureContext } from 'node:tls';
import { readCertificate, type TlsSettings } from '@berth/connector-kit';
import { badInput, messageOf, type ConnectorContext } from '@berth/sdk';
import type { NomadOptions } from './options.js';

async function readCertificatesIn(folder: string): Promise<string[]> {
  const certificates = [];
  for (const name of await readdir(folder, { recursive: true })) {
    const path = join(folder, name);
    const text = (await stat(path)).isFile() ? await readFile(path, 'utf8') : '';
    if (text.includes('BEGIN CERTIFICATE')) certificates.push(await readCertificate(path));
  }
  if (certificates.length === 0) throw new Error('it holds no certificate');
  return certificates;
}

export async function loadTls(
  options: NomadOptions,
  context: ConnectorContext,
): Promise<TlsSettings> {
  if (!options.address.startsWith('https:')) return {};
  async function load<Content>(
    option: 'caFile' | 'caPath' | 'clientCertFile' | 'clientKeyFile',
    read: (path: string) => Promise<Content>,
  ): Promise<Content | undefined> {
    const path = options[option];
    if (path === undefined) return undefined;
    return read(context.resolvePath(path)).catch((error: unknown) => {
      throw badInput(option, `cannot use ${path} (${messageOf(error)}); it must hold PEM`);
    });
  }

  const oneCa = await load('caFile', readCertificate);
  const ca = oneCa === undefined ? await load('caPath', readCertificatesIn) : [oneCa];
  const cert = await load('clientCertFile', readCertificate);
  const key = await load('clientKeyFile', async (path) => {
    const pem = await readFile(path, 'utf8');
    createSecureContext({ cert, key: pem });
    return pem;
  });
  return {
    ca,
    cert,
    key,
    servername: options.tlsServerName,
    rejectUnauthorized: !options.skipVerify,
  };
}
