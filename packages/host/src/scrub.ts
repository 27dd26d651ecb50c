import { redact, type Secret } from '@berth/sdk';

const MAX_MESSAGE_LENGTH = 4000;

function secretsIn(options: unknown, visited = new Set<unknown>()): string[] {
  // By its shape, since a plugin may bring its own copy of the SDK.
  if (typeof (options as Partial<Secret> | null)?.reveal === 'function')
    return [(options as Secret).reveal()];
  if (typeof options !== 'object' || options === null || visited.has(options)) return [];
  visited.add(options);
  return Object.values(options).flatMap((option) => secretsIn(option, visited));
}

/** Makes a connector's message safe to log and store: no credential from `options`, and no NUL. */
export function scrub(message: string, options: unknown): string {
  return redact(message, secretsIn(options))
    .slice(0, MAX_MESSAGE_LENGTH)
    .replace(/[\0\p{Cs}]/gu, ' ');
}
