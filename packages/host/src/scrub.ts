import { REDACTED, Secret } from '@berth/sdk';

const MAX_MESSAGE_LENGTH = 4000;

function secretsIn(options: unknown): string[] {
  if (options instanceof Secret) return [options.reveal()];
  if (typeof options !== 'object' || options === null) return [];
  return Object.values(options).flatMap(secretsIn);
}

/** Makes a connector's message safe to log and store: no credential from `options`, and no NUL. */
export function scrub(message: string, options: unknown): string {
  return secretsIn(options)
    .reduce((text, secret) => text.replaceAll(secret, REDACTED), message)
    .slice(0, MAX_MESSAGE_LENGTH)
    .replace(/[\0\p{Cs}]/gu, ' ');
}
