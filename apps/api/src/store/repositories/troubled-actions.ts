// The actions that findings are about.
import { In, MoreThanOrEqual } from 'typeorm';
import { ActionRow } from '../entities/action.entity.js';
import type { Session } from '../postgres/session.js';
import type { StoredAction } from './actions.js';

const MAX_READ = 2000;

/** Newest first. */
export function failedSince(sql: Session, clusterId: string, since: number) {
  const failedAt = "(a.history -> -1 ->> 'at')::float8";
  return sql
    .repository(ActionRow)
    .createQueryBuilder('a')
    .where(`a.clusterId = :clusterId AND a.status = 'FAILED' AND ${failedAt} > :since`, {
      clusterId,
      since,
    })
    .orderBy(failedAt, 'DESC')
    .limit(MAX_READ)
    .getMany() as Promise<StoredAction[]>;
}

/** Those of a plan and of the later ones. */
export function succeededFrom(sql: Session, clusterId: string, decisionId: string) {
  return sql.repository(ActionRow).find({
    where: { clusterId, decisionId: MoreThanOrEqual(decisionId), status: 'SUCCEEDED' },
    order: { decisionId: 'DESC' },
    take: MAX_READ,
  }) as Promise<StoredAction[]>;
}

/** Executed and not ended, or ended with something left to put back. */
export function unfinishedActions(sql: Session, clusterId: string) {
  return sql.repository(ActionRow).find({
    where: [
      { clusterId, status: In(['QUEUED', 'RUNNING', 'AWAITING_CLIENT']) },
      { clusterId, followUp: true },
    ],
    order: { decisionId: 'ASC', position: 'ASC' },
    take: MAX_READ,
  }) as Promise<StoredAction[]>;
}
