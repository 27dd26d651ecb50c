import type { HistoryLost } from '../events.js';
import type { Head } from '../log.js';
import type { Sql } from '../postgres/sql.js';
import { isLossRecorded, lastKeptEntry, type SeenHead } from '../repositories/heads.js';

const timeOf = (time: number) => new Date(time).toISOString();

/** The entry for a log that lacks the head that was `seen`, unless another replica has made it. */
export async function unrecordedLoss(
  sql: Sql,
  clusterId: string,
  { sequence, hash, at }: SeenHead,
  found: Head,
): Promise<HistoryLost | undefined> {
  const seen = { sequence, hash, at };
  if (await isLossRecorded(sql, clusterId, seen)) return undefined;
  const kept = await lastKeptEntry(sql, clusterId, seen);
  return {
    type: 'history.lost',
    seen,
    found: { sequence: found.sequence, hash: found.hash },
    keptThrough: kept?.sequence ?? 0,
    keptAt: kept?.at ?? null,
  };
}

export function describeLoss({ seen, keptThrough, keptAt }: HistoryLost, log = 'The log'): string {
  const first = keptThrough + 1;
  const entries =
    first === seen.sequence ? `entry ${first}` : `entries ${first} to ${seen.sequence}`;
  const lost =
    keptAt === null
      ? `all of its ${entries}, written until`
      : `${entries}, written between ${timeOf(keptAt)} and`;
  return `${log} went back in time, as after a restore or a failover. It has lost ${lost} ${timeOf(seen.at)}, and any later ones that no replica saw.`;
}
