import { REDACTED, type Secret } from '@berth/sdk';

const MAX_MESSAGE_LENGTH = 4000;

function secretsIn(options: unknown, visited = new Set<unknown>()): string[] {
  // By its shape, since a plugin may bring its own copy of the SDK.
  if (typeof (options as Partial<Secret> | null)?.reveal === 'function')
    return [(options as Secret).reveal()];
  if (typeof options !== 'object' || options === null || visited.has(options)) return [];
  visited.add(options);
  return Object.values(options).flatMap((option) => secretsIn(option, visited));
}

/** As it is, and as a request that a backend echoes would carry it: in JSON, a URL or a form. */
function spellings(secret: string): string[] {
  const form = new URLSearchParams({ s: secret });
  return [
    secret,
    JSON.stringify(secret).slice(1, -1),
    encodeURIComponent(form.get('s')!),
    form.toString().slice('s='.length),
  ];
}

/** Makes a connector's message safe to log and store: no credential from `options`, and no NUL. */
export function scrub(message: string, options: unknown): string {
  // Longest first, or a secret that contains another would be left half shown.
  const secrets = [...new Set(secretsIn(options).flatMap(spellings))]
    .filter((secret) => secret !== '')
    .sort((a, b) => b.length - a.length);
  return secrets
    .reduce((text, secret) => text.replaceAll(secret, REDACTED), message)
    .slice(0, MAX_MESSAGE_LENGTH)
    .replace(/[\0\p{Cs}]/gu, ' ');
}
