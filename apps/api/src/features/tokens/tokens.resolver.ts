import { randomBytes, randomUUID } from 'node:crypto';
import { badInput, BerthError, fields, parseInput, z } from '@berth/sdk';
import { Resolver } from '@nestjs/graphql';
import { validate as isUuid } from 'uuid';
import type { MutationCreateTokenArgs, MutationRevokeTokenArgs } from '../../generated/schema.js';
import { BUILT_IN_ADMIN } from '../../platform/access/authenticator.js';
import {
  ACCOUNT_PREFIX,
  canSee,
  looksLikeAccount,
  requireCluster,
  ROLES,
  type Grant,
  type Principal,
} from '../../platform/access/principal.js';
import { notFound } from '../../platform/errors.js';
import { Mutation, Query } from '../../platform/graphql/operations.js';
import { sha256 } from '../../platform/hash.js';
import { Runtime } from '../../platform/runtime.js';
import type { ApiToken } from '../../store/entities/api-token.entity.js';
import { SCHEDULE_ACTOR, SYSTEM_ACTOR } from '../../store/log.js';
import { Database } from '../../store/postgres/database.js';
import {
  findToken,
  insertToken,
  listTokens,
  revokeToken,
} from '../../store/repositories/tokens.js';
import { logTokenChange } from '../../store/writer/service-log.js';
import { Revocation } from '../reservations/revocation.js';

const MAX_CLUSTERS = 1000;
const SECRET_BYTES = 32;

const tokenInputSchema = z.strictObject({
  name: fields.identifier,
  role: z.enum(ROLES),
  clusterIds: fields.optional(z.array(fields.identifier).min(1).max(MAX_CLUSTERS)),
  tenant: fields.optional(fields.identifier),
  expiresAt: fields.optional(z.date()),
});

/** An admin who is limited to some clusters manages only the tokens that stay within them. */
function manages(admin: Principal, { clusterIds }: Grant): boolean {
  return admin.clusterIds === null || (clusterIds?.every((id) => canSee(admin, id)) ?? false);
}

/** An admin's token that expires must not be able to make itself a successor that lasts longer. */
function checkExpiry(admin: Principal, expiresAt: Date | null, now: number): void {
  if (expiresAt && expiresAt.getTime() <= now) throw badInput('expiresAt', 'must be in the future');
  const latest = admin.kind === 'TOKEN' ? admin.expiresAt : null;
  if (latest === null || (expiresAt && expiresAt <= latest)) return;
  const message = `expiresAt: your token expires at ${latest.toISOString()}, so give that time or an earlier one`;
  throw new BerthError('FORBIDDEN', message, 'expiresAt');
}

@Resolver()
export class TokensResolver {
  constructor(
    private readonly runtime: Runtime,
    private readonly database: Database,
    private readonly revocation: Revocation,
  ) {}

  @Query('AUDITOR', { forTenants: true })
  viewer(principal: Principal) {
    return principal;
  }

  @Query('ADMIN')
  async tokens(admin: Principal): Promise<ApiToken[]> {
    return (await listTokens(this.database.sql)).filter((token) => manages(admin, token));
  }

  @Mutation('ADMIN')
  async createToken(admin: Principal, { input }: MutationCreateTokenArgs) {
    const {
      name,
      role,
      clusterIds = null,
      tenant = null,
      expiresAt = null,
    } = parseInput(tokenInputSchema, input);
    if (tenant !== null && role !== 'AUDITOR' && role !== 'PLACER') {
      throw badInput(
        'role',
        `${role} acts on whole clusters; a tenant's token is AUDITOR or PLACER`,
      );
    }
    if ([BUILT_IN_ADMIN.name, SYSTEM_ACTOR, SCHEDULE_ACTOR].includes(name)) {
      throw badInput('name', `"${name}" is an actor of Berth's own; choose another name`);
    }
    if (looksLikeAccount(name)) {
      throw badInput(
        'name',
        `"${ACCOUNT_PREFIX}" starts the names of those who sign in; choose another name`,
      );
    }
    if (clusterIds === null && admin.clusterIds !== null) {
      const message = `clusterIds: your token is limited, so name some of ${admin.clusterIds.join(', ')}`;
      throw new BerthError('FORBIDDEN', message, 'clusterIds');
    }
    for (const clusterId of clusterIds ?? []) requireCluster(admin, clusterId, 'clusterIds');
    const now = this.runtime.clock();
    checkExpiry(admin, expiresAt, now);

    const secret = `berth_${randomBytes(SECRET_BYTES).toString('base64url')}`;
    const token = {
      id: randomUUID(),
      name,
      secretHash: sha256(secret),
      role,
      clusterIds,
      tenant,
      createdAt: new Date(now),
      createdBy: admin.name,
      expiresAt,
      lastUsedAt: null,
      revokedAt: null,
      revokedBy: null,
    };
    await this.database.transaction(async (sql) => {
      if (await insertToken(sql, token))
        return logTokenChange(sql, now, admin.name, 'token.created', token);
      const message = `name: there is already a token "${name}"; revoke it, or choose another name`;
      throw new BerthError('CONFLICT', message, 'name');
    });
    return { token, secret };
  }

  @Mutation('ADMIN')
  async revokeToken(admin: Principal, { id }: MutationRevokeTokenArgs): Promise<ApiToken> {
    const token = isUuid(id) && (await findToken(this.database.sql, id));
    if (!token || !manages(admin, token))
      throw notFound('id', 'there is no such token; Query.tokens lists them');
    const now = this.runtime.clock();
    const revoked = await this.database.transaction(async (sql) => {
      if (await revokeToken(sql, id, new Date(now), admin.name))
        await logTokenChange(sql, now, admin.name, 'token.revoked', token);
      return (await findToken(sql, id))!;
    });
    await this.revocation.freeHolds(revoked.revokedAt!.getTime());
    return revoked;
  }
}
