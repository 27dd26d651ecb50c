import { IsNull, Not } from 'typeorm';
import { Replica, type ReplicaHost } from '../entities/replica.entity.js';
import { inSeconds, laterThan } from '../postgres/database-time.js';
import type { Session } from '../postgres/session.js';

/** A replica that is restarting, paused or cut off from Postgres keeps its node for ten minutes. */
const isRecent = () => laterThan(-600);

export async function announceReplica(sql: Session, replica: Omit<Replica, 'seenAt'>) {
  await sql.repository(Replica).upsert({ ...(replica as object), seenAt: inSeconds(0) }, ['id']);
  await sql.repository(Replica).delete({ seenAt: Not(isRecent()) });
}

export async function replicaHosts(sql: Session): Promise<ReplicaHost[]> {
  return (await sql.repository(Replica).findBy({ seenAt: isRecent() })).map(({ host }) => host);
}

/** Those that have not stopped, and have announced themselves within this many seconds. */
export function runningReplicas(sql: Session, seconds: number): Promise<Replica[]> {
  return sql.repository(Replica).findBy({ seenAt: laterThan(-seconds), status: Not(IsNull()) });
}
