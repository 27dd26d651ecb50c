import { Not, Raw } from 'typeorm';
import { LeaseRow, type LeaseKind } from '../entities/lease.entity.js';
import { inSeconds, laterThan } from '../postgres/database-time.js';
import type { Session } from '../postgres/session.js';

/** Names a lease and one holder of it. */
export type Holder = Readonly<Pick<LeaseRow, 'kind' | 'id' | 'owner'>>;

/** The lease, if someone holds it and it has more than `secondsLeft` to run. */
export function findLease(sql: Session, kind: LeaseKind, id: string, secondsLeft = 0) {
  return sql.repository(LeaseRow).findOneBy({ kind, id, expiresAt: laterThan(secondsLeft) });
}

/** Returns whether the lease was granted. */
export async function takeLease(sql: Session, holder: Holder, seconds: number, yielding: boolean) {
  // Most tries find the lease held. A read says so without locking its row or writing to disk.
  const held = await findLease(sql, holder.kind, holder.id);
  if (held && (yielding || !held.yielding)) return false;
  const isFree = 'leases.expires_at <= now() OR (leases.yielding AND NOT excluded.yielding)';
  const { raw } = await sql
    .repository(LeaseRow)
    .createQueryBuilder('leases')
    .insert()
    .values({ ...holder, yielding, expiresAt: inSeconds(seconds) })
    .orUpdate(['owner', 'expires_at', 'yielding'], ['kind', 'id'], {
      overwriteCondition: { where: isFree },
    })
    .returning('owner')
    .execute();
  return (raw as unknown[]).length > 0;
}

/** A replica that dies leaves its leases behind, and some of their work is never taken up again. */
export async function deleteAbandonedLeases(sql: Session): Promise<void> {
  await sql.repository(LeaseRow).delete({ expiresAt: Not(laterThan(-3600)) });
}

/** A condition that a column equals `value`, which matches no row once the holder has lost its lease. */
export function whileHeld({ kind, id, owner }: Holder, value: string) {
  return Raw(
    (column) => `${column} = :value AND EXISTS (SELECT FROM leases l
      WHERE (l.kind, l.id, l.owner) = (:leaseKind, :leaseId, :owner) FOR SHARE)`,
    { value, leaseKind: kind, leaseId: id, owner },
  );
}
