import { DAY_MS, FORECAST_DAYS, type DailyFigures } from '@berth/engine';
import { LessThan, MoreThanOrEqual } from 'typeorm';
import { DailyFiguresRow } from '../entities/daily-figures.entity.js';
import type { Session } from '../postgres/session.js';

const firstKept = (today: number) => new Date(today - FORECAST_DAYS * DAY_MS);

/** Oldest first. */
export async function readDailyFigures(sql: Session, clusterId: string, today: number) {
  const where = { clusterId, day: MoreThanOrEqual(firstKept(today)) };
  const rows = await sql.repository(DailyFiguresRow).find({ where, order: { day: 'ASC' } });
  return rows.map(({ day, peaks }): DailyFigures => ({ day: day.getTime(), peaks }));
}

/** Raises a day's peaks to these, and drops the days that no forecast reads. Call it under the check's lock. */
export async function raisePeaks(sql: Session, clusterId: string, { day, peaks }: DailyFigures) {
  const figures = sql.repository(DailyFiguresRow);
  const key = { clusterId, day: new Date(day) };
  const stored = await figures.findOneBy(key);
  const higher = Object.entries(peaks).filter(([name, peak]) => peak > (stored?.peaks[name] ?? -1));
  if (higher.length === 0) return;
  const raised = { ...stored?.peaks, ...Object.fromEntries(higher) };
  await figures.upsert({ ...key, peaks: raised }, ['clusterId', 'day']);
  if (!stored) await figures.delete({ clusterId, day: LessThan(firstKept(day)) });
}

export async function deleteDailyFigures(sql: Session, clusterId: string): Promise<void> {
  await sql.repository(DailyFiguresRow).delete({ clusterId });
}
