import { IsNull, LessThan, MoreThanOrEqual, Not, Or } from 'typeorm';
import type { LiveToken } from '../../platform/access/authenticator.js';
import { ApiToken } from '../entities/api-token.entity.js';
import type { Session } from '../postgres/session.js';
import { PREPARED, type Sql } from '../postgres/sql.js';

/** Every request runs this, so it is a prepared statement. The results are in the order of `hashes`. */
export async function findLiveTokens(sql: Sql, hashes: readonly string[]) {
  const rows = await sql<LiveToken & { hash: string }>(
    `SELECT secret_hash AS hash, id, name, role, tenant, cluster_ids AS "clusterIds", expires_at AS "expiresAt"
     FROM api_tokens WHERE secret_hash = ANY($1) AND revoked_at IS NULL`,
    [[...new Set(hashes)]],
    PREPARED,
  );
  const byHash = new Map(rows.map(({ hash, ...token }) => [hash, token]));
  return hashes.map((hash) => byHash.get(hash));
}

/** Another replica may have noted a later use. */
export async function noteTokenUse(sql: Session, id: string, lastUsedAt: Date): Promise<void> {
  const where = { id, lastUsedAt: Or(IsNull(), LessThan(lastUsedAt)) };
  await sql.repository(ApiToken).update(where, { lastUsedAt });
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
