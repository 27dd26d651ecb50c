// Finds the actions that Berth has work to do on, and stores how far it has got. None of this is in the log.
import { Not, type FindOptionsWhere } from 'typeorm';
import { ActionRow } from '../entities/action.entity.js';
import { inSeconds, isDue, laterThan } from '../postgres/database-time.js';
import type { Session } from '../postgres/session.js';
import { whileHeld, type Holder } from './leases.js';

type Where = FindOptionsWhere<ActionRow>;

const needingWork = (where: Where): Where[] => [
  { ...where, status: 'RUNNING' },
  { ...where, followUp: true },
];

export function actionsDueForTurn(sql: Session): Promise<Pick<ActionRow, 'id' | 'clusterId'>[]> {
  return sql
    .repository(ActionRow)
    .find({ select: { id: true, clusterId: true }, where: needingWork({ nextTurnAt: isDue() }) });
}

export function findIfDueForTurn(sql: Session, id: string): Promise<ActionRow | null> {
  return sql.repository(ActionRow).findOneBy(needingWork({ id, nextTurnAt: isDue() }));
}

export function needsWork(sql: Session, id: string): Promise<boolean> {
  return sql.repository(ActionRow).existsBy(needingWork({ id }));
}

export type RequestRecord = Partial<Pick<ActionRow, 'requestedAt' | 'handle' | 'requests'>>;

/** Returns false, and stores nothing, if the lease is lost or the action needs no more work. */
export async function saveRequest(sql: Session, holder: Holder, record: RequestRecord) {
  const where = needingWork({ id: whileHeld(holder, holder.id) });
  return (await sql.repository(ActionRow).update(where, record)).affected === 1;
}

export async function endTurn(
  sql: Session,
  holder: Holder,
  waitingFor: string | null,
  pauseSeconds: number,
): Promise<void> {
  await sql
    .repository(ActionRow)
    .update(
      { id: whileHeld(holder, holder.id) },
      { waitingFor, nextTurnAt: inSeconds(pauseSeconds) },
    );
}

/** The clusters that have a queued action, or one whose client is late with its report. */
export async function clustersToDispatch(sql: Session): Promise<string[]> {
  const rows = await sql
    .repository(ActionRow)
    .createQueryBuilder()
    .select('DISTINCT cluster_id', 'id')
    .where([{ status: 'QUEUED' }, { status: 'AWAITING_CLIENT', reportBy: Not(laterThan(0)) }])
    .getRawMany<{ id: string }>();
  return rows.map(({ id }) => id);
}
