import { REDACTED } from './secret.js';

/** As it is, and as a backend might repeat it: from JSON, a URL or a form, or read as Latin-1. */
function spellingsOf(secret: string): string[] {
  const form = new URLSearchParams({ s: secret });
  return [
    secret,
    JSON.stringify(secret).slice(1, -1),
    // Unlike the secret, the form's copy has no half of a surrogate pair to throw on.
    encodeURIComponent(form.get('s')!),
    form.toString().slice('s='.length),
    Array.from(new TextEncoder().encode(secret), (byte) => String.fromCharCode(byte)).join(''),
  ];
}

/** Blanks each secret in `text`, also where it is escaped. */
export function redact(text: string, secrets: readonly (string | undefined)[]): string {
  const spellings = new Set(secrets.flatMap((secret) => (secret ? spellingsOf(secret) : [])));
  // Longest first, or a secret that contains another would be left half shown.
  return [...spellings]
    .sort((a, b) => b.length - a.length)
    .reduce((safe, spelling) => safe.replaceAll(spelling, REDACTED), text);
}

/** A backend's words as one short line. It is cut last, since half a secret would not be recognised. */
export function excerpt(
  text: string,
  secrets: readonly (string | undefined)[],
  maxLength = 200,
): string {
  return redact(text, secrets)
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim()
    .slice(0, maxLength)
    .replace(/\p{Cs}/gu, '');
}
