import { timingSafeEqual } from 'node:crypto';
import { BerthError } from '@berth/sdk';
import { Injectable } from '@nestjs/common';
import DataLoader from 'dataloader';
import { Database } from '../../store/postgres/database.js';
import { PREPARED } from '../../store/postgres/sql.js';
import { Runtime } from '../runtime.js';
import { sha256 } from '../../store/hash.js';
import type { Principal } from './principal.js';

/** The holder of the token that the server was started with. */
export const BUILT_IN_ADMIN: Principal = {
  name: 'admin',
  role: 'ADMIN',
  clusterIds: null,
  tenant: null,
};

@Injectable()
export class Authenticator {
  readonly #adminHash: Buffer;
  /** Batches look-ups and caches none, so that a revocation holds at once on every replica. */
  readonly #tokens = new DataLoader((hashes: readonly string[]) => this.#lookUp(hashes), {
    cache: false,
    batchScheduleFn: (dispatch) => setImmediate(dispatch),
  });

  constructor(
    private readonly database: Database,
    runtime: Runtime,
  ) {
    this.#adminHash = Buffer.from(sha256(runtime.adminToken));
  }

  async authenticate(authorization: string | undefined): Promise<Principal> {
    const secret = /^Bearer +(.+)$/i.exec(authorization ?? '')?.[1];
    if (secret === undefined) {
      throw new BerthError('UNAUTHENTICATED', 'Send a token, as "Authorization: Bearer TOKEN".');
    }
    const hash = sha256(secret);
    if (timingSafeEqual(Buffer.from(hash), this.#adminHash)) return BUILT_IN_ADMIN;
    const principal = await this.#tokens.load(hash);
    if (principal) return principal;
    throw new BerthError(
      'UNAUTHENTICATED',
      'The token is unknown or revoked; ask an admin for a new one.',
    );
  }

  async #lookUp(hashes: readonly string[]): Promise<(Principal | undefined)[]> {
    const rows = await this.database.sql<Principal & { hash: string }>(
      `SELECT secret_hash AS hash, name, role, tenant, cluster_ids AS "clusterIds" FROM api_tokens
       WHERE secret_hash = ANY($1) AND revoked_at IS NULL`,
      [[...new Set(hashes)]],
      PREPARED,
    );
    const byHash = new Map(rows.map(({ hash, ...principal }) => [hash, principal]));
    return hashes.map((hash) => byHash.get(hash));
  }
}
