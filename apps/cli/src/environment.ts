import { resolve } from 'node:path';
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

export function configuredDataDir(): string {
  return resolve(variable('BERTH_DATA_DIR') ?? defaultDataDir(process.cwd()));
}
