import { z } from 'zod';

export const REDACTED = '[redacted]';

/** A credential that cannot be logged or serialised by accident. */
export class Secret {
  readonly #value: string;

  constructor(value: string) {
    this.#value = value;
  }

  reveal(): string {
    return this.#value;
  }

  toString(): string {
    return REDACTED;
  }

  toJSON(): string {
    return REDACTED;
  }
}

/** An option that holds a credential. Berth also blanks its value in the connector's messages. */
export function secret(text: z.ZodType<string> = z.string().min(1)): z.ZodType<Secret> {
  return text.transform((value) => new Secret(value));
}
