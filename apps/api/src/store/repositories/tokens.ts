import { IsNull, MoreThanOrEqual, Not } from 'typeorm';
import type { Principal } from '../../platform/access/principal.js';
import { ApiToken } from '../entities/api-token.entity.js';
import type { Session } from '../postgres/session.js';
import { PREPARED, type Sql } from '../postgres/sql.js';

/** Every request runs this, so it is a prepared statement. The results are in the order of `hashes`. */
export async function findPrincipals(sql: Sql, hashes: readonly string[]) {
  const rows = await sql<Principal & { hash: string }>(
    `SELECT secret_hash AS hash, name, role, tenant, cluster_ids AS "clusterIds" FROM api_tokens
     WHERE secret_hash = ANY($1) AND revoked_at IS NULL`,
    [[...new Set(hashes)]],
    PREPARED,
  );
  const byHash = new Map(rows.map(({ hash, ...principal }) => [hash, principal]));
  return hashes.map((hash) => byHash.get(hash));
}

export function listTokens(sql: Session): Promise<ApiToken[]> {
  return sql.repository(ApiToken).find({ order: { createdAt: 'ASC', name: 'ASC' } });
}

export function findToken(sql: Session, id: string): Promise<ApiToken | null> {
  return sql.repository(ApiToken).findOneBy({ id });
}

/** Returns false, and stores nothing, if a token that is not revoked has the same name. */
export async function insertToken(sql: Session, token: ApiToken): Promise<boolean> {
  const tokens = sql.repository(ApiToken);
  await tokens.createQueryBuilder().insert().values(token).orIgnore().execute();
  return tokens.existsBy({ id: token.id });
}

/** Returns false if it was revoked already. */
export async function revokeToken(sql: Session, id: string, revokedAt: Date, revokedBy: string) {
  const where = { id, revokedAt: IsNull() };
  return (await sql.repository(ApiToken).update(where, { revokedAt, revokedBy })).affected === 1;
}

/** The names of tenants' tokens that were revoked at `since` or later, unless a new token has taken the name. */
export async function revokedTenantTokens(sql: Session, since: number): Promise<string[]> {
  const revoked = { revokedAt: MoreThanOrEqual(new Date(since)), tenant: Not(IsNull()) };
  const tokens = await sql
    .repository(ApiToken)
    .createQueryBuilder('old')
    .leftJoin(ApiToken, 'live', 'live.name = old.name AND live.revokedAt IS NULL')
    .where(revoked)
    .andWhere('live.id IS NULL')
    .getMany();
  return tokens.map(({ name }) => name);
}
