import { redact, type Secret } from '@berth/sdk';
import type { Fault } from './result.js';

const CREDENTIAL_NAME = /(password|passphrase|secret|token|(api|secret|private)[_-]?key)$/i;

/** Anything shorter turns up in honest text by chance. */
const MIN_LENGTH = 6;

interface Credential {
  readonly path: string;
  readonly value: string;
  readonly isDeclared: boolean;
}

export function credentialsIn(value: unknown, path = 'options', seen = new Set()): Credential[] {
  if (typeof value === 'string')
    return CREDENTIAL_NAME.test(path) ? [{ path, value, isDeclared: false }] : [];
  if (typeof value !== 'object' || value === null || seen.has(value)) return [];
  // Not `instanceof`: the plugin may have a copy of the SDK of its own.
  if ('reveal' in value) return [{ path, value: (value as Secret).reveal(), isDeclared: true }];
  seen.add(value);
  return Object.entries(value).flatMap(([key, inner]) =>
    credentialsIn(inner, `${path}.${key}`, seen),
  );
}

function spellings({ value }: Credential): string[] {
  if (value.length < MIN_LENGTH) return [];
  const base64 = Buffer.from(value).toString('base64');
  return [value, JSON.stringify(value).slice(1, -1), encodeURIComponent(value), base64];
}

export function blank(text: string, credentials: readonly Credential[]): string {
  return redact(text, credentials.flatMap(spellings));
}

/** `outputs` are all that the connector has given out, each with what it is. */
export function leakIn(
  outputs: readonly (readonly [what: string, output: unknown])[],
  credentials: readonly Credential[],
): Fault | undefined {
  for (const credential of credentials) {
    if (!credential.isDeclared) {
      return {
        problem: `${credential.path} is named like a credential, and is plain text that Berth would not blank.`,
        fix: "Declare it with the SDK's secret(), and call reveal() where it is sent.",
      };
    }
    for (const [what, output] of outputs) {
      const text = JSON.stringify(output) ?? '';
      if (!spellings(credential).some((secret) => text.includes(secret))) continue;
      return {
        problem: `The value of ${credential.path} appears in ${what}.`,
        fix: 'Call reveal() only to build a request, and keep requests and their URLs out of what you return or throw.',
      };
    }
  }
  return undefined;
}
