import { z } from '@berth/sdk';

/** CCE leaves a field out, or writes `null` or an empty string, for "not set". */
export function maybe<Output>(schema: z.ZodType<Output>) {
  return z.preprocess(
    (input) => (input === '' ? undefined : (input ?? undefined)),
    schema.optional(),
  );
}

/** An object that may be missing, and then has none of its fields. */
export function section<Shape extends z.ZodRawShape>(shape: Shape) {
  return z.preprocess((input) => input ?? {}, z.object(shape));
}

export function listOf<Item>(item: z.ZodType<Item>) {
  return z.preprocess((input) => input ?? [], z.array(item));
}

const fromDigits = (input: unknown) =>
  typeof input === 'string' && /^-?\d+$/.test(input) ? Number(input) : input;

export const text = maybe(z.string());
export const flag = maybe(z.boolean());
export const integer = maybe(z.preprocess(fromDigits, z.int()));
export const count = maybe(z.preprocess(fromDigits, z.int().min(0)));
