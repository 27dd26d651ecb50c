import { timingSafeEqual } from 'node:crypto';
import { BerthError } from '@berth/sdk';
import DataLoader from 'dataloader';
import { sha256 } from '../hash.js';
import type { Principal } from './principal.js';

/** The holder of the token that the server was started with. */
export const BUILT_IN_ADMIN: Principal = {
  name: 'admin',
  role: 'ADMIN',
  clusterIds: null,
  tenant: null,
};

/** Gives the principal of each token whose secret has one of these hashes, in their order. */
type FindPrincipals = (hashes: readonly string[]) => Promise<(Principal | undefined)[]>;

export class Authenticator {
  readonly #adminHash: Buffer;
  readonly #tokens: DataLoader<string, Principal | undefined>;

  constructor(adminToken: string, findPrincipals: FindPrincipals) {
    this.#adminHash = Buffer.from(sha256(adminToken));
    // Look-ups are batched and never cached, so that a revocation holds at once on every replica.
    this.#tokens = new DataLoader(findPrincipals, { cache: false, batchScheduleFn: setImmediate });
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
}
