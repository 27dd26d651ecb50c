import { isDeepStrictEqual } from 'node:util';

const asJson = (value: unknown): unknown => JSON.parse(JSON.stringify(value ?? null));

/** Says whether two values are equal as JSON, whatever the order of their keys. */
export const sameJson = (a: unknown, b: unknown) => isDeepStrictEqual(asJson(a), asJson(b));
