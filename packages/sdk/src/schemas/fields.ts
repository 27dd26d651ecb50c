import { z } from 'zod';
import { compareIds } from '../order.js';

const MAX_NAME_LENGTH = 256;
const MAX_NOTE_LENGTH = 2000;
const MAX_SIZE = 1e15;

/** An optional field. GraphQL clients and YAML write `null` for "left out". */
export function optional<Output>(schema: z.ZodType<Output>) {
  return schema
    .nullable()
    .transform((value) => value ?? undefined)
    .optional();
}

/** A field that takes `fallback` when it is left out or `null`. */
export function withDefault<Output>(schema: z.ZodType<Output>, fallback: NoInfer<Output>) {
  return schema.nullish().transform((value) => value ?? fallback);
}

const NONE: readonly never[] = Object.freeze([]);

/** A list that may be left out. */
export function list<Item>(item: z.ZodType<Item>, maxLength: number) {
  // Length first, so that an oversized list is refused without its items being read.
  const items = z.array(z.unknown()).max(maxLength).pipe(z.array(item));
  return withDefault<readonly Item[]>(items, NONE);
}

/** A list whose order means nothing. It is sorted, so that its order cannot change an answer. */
export function unorderedList<Item>(item: z.ZodType<Item>, maxLength: number) {
  const byContent = (a: Item, b: Item) => compareIds(JSON.stringify(a), JSON.stringify(b));
  return list(item, maxLength).overwrite((items) =>
    items.length < 2 ? items : items.toSorted(byContent),
  );
}

/** One of `values`, in any letter case. */
export function keyword<const Value extends string>(...values: [Value, ...Value[]]) {
  const byLowerCase = new Map(values.map((value) => [value.toLowerCase(), value]));
  return z.preprocess(
    (input) =>
      typeof input === 'string' ? (byLowerCase.get(input.trim().toLowerCase()) ?? input) : input,
    z.enum(values),
  );
}

/** People write `id: 100` and `ssd: true`, and mean the text. */
function asText(input: unknown): unknown {
  return Number.isSafeInteger(input) || typeof input === 'boolean' ? String(input) : input;
}

const line = z
  .string()
  .max(MAX_NAME_LENGTH)
  .regex(/^[^\p{Cc}\p{Cs}]*$/u, 'must not contain control characters or broken Unicode')
  .regex(/^[^\uFFFD]*$/, 'has an undecodable character; save the file as UTF-8');

/** One line of text, possibly empty. */
export const text = z.preprocess(asText, line);

/** An id or a name. */
export const identifier = z.preprocess(asText, line.regex(/\S/, 'must not be empty'));

/** Free text, such as a reason. Postgres cannot store a NUL or half a surrogate pair. */
export const note = z
  .string()
  .max(MAX_NOTE_LENGTH)
  .regex(/^[^\0\p{Cs}]*$/u, 'must not contain a NUL character or broken Unicode');

export const size = z.number().min(0).max(MAX_SIZE);

function sortedRecord<Value>(value: z.ZodType<Value>) {
  const record = z
    .unknown()
    // Zod drops this key silently, which would drop a constraint.
    .refine((input) => !Object.hasOwn(Object(input), '__proto__'), 'must not use the key __proto__')
    .pipe(z.record(line.min(1), value))
    .transform((entries) =>
      Object.fromEntries(Object.entries(entries).sort(([a], [b]) => compareIds(a, b))),
    );
  return withDefault<Readonly<Record<string, Value>>>(record, Object.freeze({}));
}

export const labels = sortedRecord(text);
export const amounts = sortedRecord(size);

/** Reports each item whose key an earlier item has. */
export function uniqueBy<Item>(field: keyof Item & string, keyOf?: (item: Item) => string) {
  return (items: readonly Item[], context: z.RefinementCtx): void => {
    const seen = new Set<string>();
    items.forEach((item, position) => {
      const key = keyOf?.(item) ?? String(item[field]);
      if (seen.has(key)) {
        const message = `"${String(item[field])}" is used twice; give each its own ${field}`;
        context.addIssue({ code: 'custom', path: [position, field], message });
      }
      seen.add(key);
    });
  };
}
