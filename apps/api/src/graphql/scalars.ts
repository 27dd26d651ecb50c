import { z } from '@berth/sdk';
import { GraphQLError, valueFromASTUntyped, type ValueNode } from 'graphql';

const isoTime = z.iso.datetime({ offset: true });

function parseTime(text: unknown): Date {
  const parsed = isoTime.safeParse(text);
  if (parsed.success) return new Date(parsed.data);
  throw new GraphQLError('A DateTime needs a date, a time and a zone, as in 2026-03-01T12:00:00Z.');
}

/** JSON, Labels and Amounts pass through, and are checked with the input that holds them. */
export const scalars = {
  DateTime: {
    serialize: (time: number | Date) => new Date(time).toISOString(),
    parseValue: parseTime,
    parseLiteral: (literal: ValueNode) => parseTime(valueFromASTUntyped(literal)),
  },
};
