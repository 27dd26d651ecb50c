import { randomBytes, randomUUID } from 'node:crypto';
import { badInput, BerthError, fields, parseInput, z } from '@berth/sdk';
import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import pg from 'pg';
import { Repository } from 'typeorm';
import { validate as isUuid } from 'uuid';
import { Database } from '../../store/postgres/database.js';
import { reaching } from '../../store/postgres/sql.js';
import { Revocation } from '../reservations/revocation.js';
import { Runtime } from '../../platform/runtime.js';
import { sha256 } from '../../store/hash.js';
import { SCHEDULE_ACTOR, SYSTEM_ACTOR } from '../../store/log.js';
import { appendToServiceLog } from '../../store/writer/service-log.js';
import { ApiToken } from '../../store/entities/api-token.entity.js';
import { BUILT_IN_ADMIN } from '../../platform/access/authenticator.js';
import { canSee, requireCluster, type Principal } from '../../platform/access/principal.js';
import { ROLES } from '../../store/roles.js';

const MAX_CLUSTERS = 1000;
const SECRET_BYTES = 32;

const tokenInputSchema = z.strictObject({
  name: fields.identifier,
  role: z.enum(ROLES),
  clusterIds: fields.optional(z.array(fields.identifier).min(1).max(MAX_CLUSTERS)),
  tenant: fields.optional(fields.identifier),
});

/** An admin who is limited to some clusters manages only the tokens that stay within them. */
function manages(admin: Principal, { clusterIds }: Principal): boolean {
  return admin.clusterIds === null || (clusterIds?.every((id) => canSee(admin, id)) ?? false);
}

@Injectable()
export class TokensService {
  constructor(
    @InjectRepository(ApiToken) private readonly tokens: Repository<ApiToken>,
    private readonly runtime: Runtime,
    private readonly database: Database,
    private readonly revocation: Revocation,
  ) {}

  async list(admin: Principal): Promise<ApiToken[]> {
    const tokens = await reaching(this.tokens.find({ order: { createdAt: 'ASC', name: 'ASC' } }));
    return tokens.filter((token) => manages(admin, token));
  }

  async create(admin: Principal, input: unknown): Promise<{ token: ApiToken; secret: string }> {
    const { name, role, clusterIds = null, tenant = null } = parseInput(tokenInputSchema, input);
    if (tenant !== null && role !== 'AUDITOR' && role !== 'PLACER') {
      throw badInput(
        'role',
        `${role} acts on whole clusters; a tenant's token is AUDITOR or PLACER`,
      );
    }
    if ([BUILT_IN_ADMIN.name, SYSTEM_ACTOR, SCHEDULE_ACTOR].includes(name)) {
      throw badInput('name', `"${name}" is an actor of Berth's own; choose another name`);
    }
    if (clusterIds === null && admin.clusterIds !== null) {
      const message = `clusterIds: your token is limited, so name some of ${admin.clusterIds.join(', ')}`;
      throw new BerthError('FORBIDDEN', message, 'clusterIds');
    }
    for (const clusterId of clusterIds ?? []) requireCluster(admin, clusterId, 'clusterIds');

    const secret = `berth_${randomBytes(SECRET_BYTES).toString('base64url')}`;
    const token = this.tokens.create({
      id: randomUUID(),
      name,
      secretHash: sha256(secret),
      role,
      clusterIds,
      tenant,
      createdAt: new Date(this.runtime.clock()),
      createdBy: admin.name,
    });
    try {
      await this.database.transaction(async (sql) => {
        const { id, secretHash, createdAt } = token;
        await sql(
          `INSERT INTO api_tokens (id, name, secret_hash, role, cluster_ids, created_at, created_by, tenant)
           VALUES ($1, $2, $3, $4, $5, $6, $7, $8)`,
          [id, name, secretHash, role, clusterIds, createdAt, admin.name, tenant],
        );
        await appendToServiceLog(sql, createdAt.getTime(), admin.name, {
          type: 'token.created',
          tokenId: id,
          name,
          role,
          clusterIds,
          tenant,
        });
      });
    } catch (error) {
      if (!(error instanceof pg.DatabaseError && error.constraint === 'api_tokens_by_name'))
        throw error;
      const message = `name: there is already a token "${name}"; revoke it, or choose another name`;
      throw new BerthError('CONFLICT', message, 'name');
    }
    return { token, secret };
  }

  async revoke(admin: Principal, id: string): Promise<ApiToken> {
    const token = isUuid(id) ? await reaching(this.tokens.findOneBy({ id })) : null;
    if (!token || !manages(admin, token)) {
      throw new BerthError(
        'NOT_FOUND',
        'id: there is no such token; Query.tokens lists them',
        'id',
      );
    }
    const { id: tokenId, name, role, clusterIds, tenant } = token;
    const now = this.runtime.clock();
    await this.database.transaction(async (sql) => {
      const changed = await sql(
        'UPDATE api_tokens SET revoked_at = $2, revoked_by = $3 WHERE id = $1 AND revoked_at IS NULL RETURNING id',
        [tokenId, new Date(now), admin.name],
      );
      if (changed.length > 0)
        await appendToServiceLog(sql, now, admin.name, {
          type: 'token.revoked',
          tokenId,
          name,
          role,
          clusterIds,
          tenant,
        });
    });
    const revoked = await reaching(this.tokens.findOneByOrFail({ id }));
    await this.revocation.freeHolds(revoked.revokedAt!.getTime());
    return revoked;
  }
}
