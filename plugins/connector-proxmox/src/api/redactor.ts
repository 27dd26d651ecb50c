import { excerpt } from '@berth/sdk';

/** Makes text from the other side safe to put in a message. */
export class Redactor {
  readonly #secretsByName = new Map<string, string>();

  /** Replaces the secret that had this name before. */
  hide(name: string, secret: string): void {
    this.#secretsByName.set(name, secret);
  }

  quote(text: string): string {
    return excerpt(text, [...this.#secretsByName.values()]);
  }
}
