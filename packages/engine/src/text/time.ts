import { z } from '@berth/sdk';

export const DAY_MS = 86_400_000;

/** In UTC. */
export const startOfDay = (time: number) => time - (time % DAY_MS);

const EARLIEST = Date.parse('0001-01-01');
const MS_PER_UNIT: Readonly<Record<string, number>> = {
  s: 1000,
  m: 60_000,
  h: 3_600_000,
  d: DAY_MS,
};
const absoluteSchema = z.union([z.iso.datetime({ offset: true }), z.iso.date()]);

export const TIME_FORMS = '2026-03-01T12:00:00Z, 2026-03-01, or 2h for two hours ago';

/** Reads a time with its zone, a day in UTC, or how long before `now`. Undefined for anything else. */
export function parseTime(written: string, now: number): Date | undefined {
  if (absoluteSchema.safeParse(written).success) return new Date(written);
  const [, amount, unit] = /^(\d+(?:\.\d*)?|\.\d+)([smhd])$/.exec(written) ?? [];
  if (unit === undefined) return undefined;
  return new Date(Math.max(EARLIEST, now - Number(amount) * MS_PER_UNIT[unit]!));
}
