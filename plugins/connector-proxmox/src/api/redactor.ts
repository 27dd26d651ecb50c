import { REDACTED } from '@berth/sdk';

const MAX_QUOTED_LENGTH = 200;

/** The ways in which a server or proxy might repeat a secret. */
function spellingsOf(secret: string): string[] {
  const formEncoded = new URLSearchParams({ '': secret }).toString().slice(1);
  return [
    secret,
    formEncoded,
    encodeURIComponent(Buffer.from(secret).toString()),
    JSON.stringify(secret).slice(1, -1),
    Buffer.from(secret).toString('latin1'),
  ];
}

/** Makes text from the other side safe to put in a message. */
export class Redactor {
  readonly #spellingsByName = new Map<string, string[]>();

  /** Replaces the secret that had this name before. */
  hide(name: string, secret: string): void {
    this.#spellingsByName.set(name, spellingsOf(secret));
  }

  /** One short line. It is cut last, since half a secret would no longer be recognised. */
  quote(text: string): string {
    return [...this.#spellingsByName.values()]
      .flat()
      .sort((a, b) => b.length - a.length)
      .reduce((safe, secret) => safe.replaceAll(secret, REDACTED), text)
      .replace(/[\s\p{Cc}]+/gu, ' ')
      .trim()
      .slice(0, MAX_QUOTED_LENGTH)
      .replace(/\p{Cs}/gu, '');
  }
}
