import { isDeepStrictEqual } from 'node:util';

const asJson = (value: unknown): unknown => JSON.parse(JSON.stringify(value ?? null));

/** Equal once stored, whatever the order of their keys. */
export const sameJson = (a: unknown, b: unknown) => isDeepStrictEqual(asJson(a), asJson(b));
