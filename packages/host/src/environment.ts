// Fills `${NAME}` and `${file:PATH}` into settings.
import { readFileSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { badInput, messageOf } from '@berth/sdk';
import { legacyHookDecode } from '@exodus/bytes/encoding.js';

export type Environment = Readonly<Record<string, string | undefined>>;

const REFERENCE = /\$(\$?)\{(\w+|file:[^}]*)\}/g;
const FILE = 'file:';
const MAX_SECRET_BYTES = 1024 * 1024;
/** These settings are stored with decisions, or shown by the API. */
const PUBLIC_FIELD =
  /^(defaultPolicy|plugins|signIn|clusters\[\d+\]\.(id|connector|labels|policy))\b/;

/** The names of the variables that `value` mentions. */
export function variablesIn(value: unknown): string[] {
  const names = Array.from(JSON.stringify([value]).matchAll(REFERENCE), (match) => match[2]!);
  return [...new Set(names.filter((name) => !name.startsWith(FILE)))];
}

/** The byte order mark and the white space that an editor or `echo` leaves are not part of a secret. */
function readSecret(path: string, field: string): string {
  try {
    const stats = statSync(path);
    // A pipe or a device might never end.
    if (!stats.isFile()) throw new Error('it is not a file');
    if (stats.size > MAX_SECRET_BYTES) throw new Error('it is larger than 1 MiB');
    const secret = legacyHookDecode(readFileSync(path)).trim();
    if (secret === '') throw new Error('it is empty');
    return secret;
  } catch (error) {
    throw badInput(field, `cannot read a secret from ${path}: ${messageOf(error)}`);
  }
}

/** Replaces `${file:PATH}` in the value of an environment variable, which has no `${NAME}` of its own. */
export function expandFiles(value: string, variable: string): string {
  return value.replace(REFERENCE, (written, escaped: string, name: string) => {
    if (!name.startsWith(FILE)) return written;
    return escaped ? written.slice(1) : readSecret(resolve(name.slice(FILE.length)), variable);
  });
}

/** Fills in one configuration, and keeps what it has read from files so that messages can be scrubbed of it. */
export class Expansion {
  readonly #read: { field: string; secret: string }[] = [];

  constructor(
    private readonly env: Environment,
    /** A relative path starts here. */
    private readonly folder: string,
  ) {}

  /** The secrets that were read for the fields that start with `prefix`. */
  secrets(prefix = ''): string[] {
    return this.#read.filter(({ field }) => field.startsWith(prefix)).map(({ secret }) => secret);
  }

  /**
   * Replaces each reference in every string; `$${NAME}` stays as `${NAME}`. It runs after parsing, so a
   * value can never change the file's structure.
   */
  expand(value: unknown, field = ''): unknown {
    if (typeof value === 'string')
      return value.replace(REFERENCE, (written, escaped: string, name: string) =>
        escaped ? written.slice(1) : this.#lookUp(name, field),
      );
    if (Array.isArray(value))
      return value.map((item, position) => this.expand(item, `${field}[${position}]`));
    if (typeof value !== 'object' || value === null) return value;
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => [
        key,
        this.expand(item, field === '' ? key : `${field}.${key}`),
      ]),
    );
  }

  #lookUp(name: string, field: string): string {
    if (name.startsWith(FILE)) {
      if (PUBLIC_FIELD.test(field))
        throw badInput(field, 'is stored or shown, so it cannot hold a secret from a file');
      const secret = readSecret(resolve(this.folder, name.slice(FILE.length)), field);
      this.#read.push({ field, secret });
      return secret;
    }
    const value = Object.hasOwn(this.env, name) ? this.env[name] : undefined;
    if (value === undefined) throw badInput(field, `set the environment variable ${name}`);
    return value;
  }
}
