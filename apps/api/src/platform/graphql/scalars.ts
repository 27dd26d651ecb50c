import { z } from '@berth/sdk';
import { GraphQLError, valueFromASTUntyped, type ValueNode } from 'graphql';

const isoTime = z.iso.datetime({ offset: true });

function parseTime(text: unknown): Date {
  const parsed = isoTime.safeParse(text);
  if (parsed.success) return new Date(parsed.data);
  throw new GraphQLError('A DateTime needs a date, a time and a zone, as in 2026-03-01T12:00:00Z.');
}

const MAX_DEPTH = 32;

function isShallow(value: unknown, levelsLeft: number): boolean {
  if (typeof value !== 'object' || value === null) return true;
  return levelsLeft > 0 && Object.values(value).every((inner) => isShallow(inner, levelsLeft - 1));
}

/** Its content is checked with the input that holds it. Only what would overflow the stack there is refused here. */
const anyJson = {
  parseValue(value: unknown): unknown {
    // A large inventory comes as the bytes of its JSON.
    if (value instanceof Uint8Array || isShallow(value, MAX_DEPTH)) return value;
    throw new GraphQLError(`It is nested more than ${MAX_DEPTH} levels deep.`);
  },
};

export const scalars = {
  JSON: anyJson,
  DateTime: {
    serialize: (time: number | Date) => new Date(time).toISOString(),
    parseValue: parseTime,
    parseLiteral: (literal: ValueNode) => parseTime(valueFromASTUntyped(literal)),
  },
};
