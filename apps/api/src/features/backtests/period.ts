import { BACKTEST_KINDS } from '@berth/engine';
import { badInput, fields, z } from '@berth/sdk';

export const periodFields = {
  clusterId: fields.identifier,
  kind: fields.optional(z.enum(BACKTEST_KINDS)),
  from: fields.optional(z.coerce.date()),
  to: fields.optional(z.coerce.date()),
};

/** Fills in the ends that a request leaves out. */
export function endsOf({ from, to }: { from?: Date; to?: Date }, now: number) {
  const ends = { from: from ?? null, to: to ?? new Date(now + 1) };
  if (ends.from && ends.from >= ends.to)
    throw badInput('from', 'must be before the end of the period');
  return ends;
}
