import { resolve } from 'node:path';
import type { TlsFiles } from '@berth/api';
import { expandFiles } from '@berth/host';
import { defaultDataDir } from '@berth/local-postgres';
import { badInput, messageOf } from '@berth/sdk';
import { parsePort } from './flags/numbers.js';

export const DEFAULT_HOST = '127.0.0.1';
export const DEFAULT_PORT = 4000;

/** Empty counts as unset, and the line end that a secret's file leaves is dropped. */
export function variable(name: string): string | undefined {
  return process.env[name]?.trim() || undefined;
}

/** A variable that holds a secret may name its file instead, as `${file:PATH}`. */
export function secretVariable(name: string): string | undefined {
  const value = variable(name);
  return value && expandFiles(value, name);
}

export function configuredHost(): string {
  return variable('HOST') ?? DEFAULT_HOST;
}

export function configuredPort(): number {
  const port = variable('PORT');
  try {
    return port === undefined ? DEFAULT_PORT : parsePort(port);
  } catch (error) {
    throw badInput('PORT', messageOf(error));
  }
}

/** Undefined for plain HTTP. Half a pair is refused, so that a slip cannot turn TLS off. */
export function configuredTls(): TlsFiles | undefined {
  const [certFile, keyFile] = [variable('BERTH_TLS_CERT_FILE'), variable('BERTH_TLS_KEY_FILE')];
  if (certFile && keyFile) return { certFile: resolve(certFile), keyFile: resolve(keyFile) };
  if (certFile) throw badInput('BERTH_TLS_KEY_FILE', 'is needed with BERTH_TLS_CERT_FILE');
  if (keyFile) throw badInput('BERTH_TLS_CERT_FILE', 'is needed with BERTH_TLS_KEY_FILE');
  return undefined;
}

/** Empty, or a path with a slash at its start and none at its end. */
export function configuredPathPrefix(): string {
  const prefix = (variable('BERTH_PATH_PREFIX') ?? '').replace(/^\/?/, '/').replace(/\/$/, '');
  if (!/^(\/[\w~-][\w.~-]*)*$/.test(prefix))
    throw badInput(
      'BERTH_PATH_PREFIX',
      'must be a path such as /berth, of letters, digits, dots, dashes and underscores',
    );
  // Berth and its clients could not tell the prefix from what follows it.
  if (prefix.endsWith('/graphql')) throw badInput('BERTH_PATH_PREFIX', 'must not end in /graphql');
  return prefix;
}

export function configuredDataDir(): string {
  return resolve(variable('BERTH_DATA_DIR') ?? defaultDataDir(process.cwd()));
}
