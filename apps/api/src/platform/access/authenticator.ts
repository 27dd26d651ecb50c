import { timingSafeEqual } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { BerthError } from '@berth/sdk';
import DataLoader from 'dataloader';
import { sha256 } from '../hash.js';
import type { Runtime } from '../runtime.js';
import { principalOf } from './claims.js';
import { isJwt, verifyJwt } from './jwt.js';
import { ACCOUNT_PREFIX, looksLikeAccount, type Grant, type Principal } from './principal.js';
import { Provider } from './provider.js';
import { RateLimiter } from './rate-limit.js';

/** A replica writes a token's last use at most this often. */
const NOTE_USE_EVERY_MS = 60_000;

/** The holder of the token that the server was started with. */
export const BUILT_IN_ADMIN: Principal = {
  kind: 'TOKEN',
  key: 'admin',
  name: 'admin',
  displayName: 'admin',
  role: 'ADMIN',
  clusterIds: null,
  tenant: null,
  expiresAt: null,
};

/** An API token that is not revoked. */
export interface LiveToken extends Grant {
  readonly id: string;
  readonly name: string;
  readonly expiresAt: Date | null;
}

interface TokenStore {
  /** Gives the token whose secret has each of these hashes, in their order. */
  readonly find: (hashes: readonly string[]) => Promise<(LiveToken | undefined)[]>;
  readonly noteUse: (id: string, at: Date) => Promise<void>;
}

const refused = (message: string) => new BerthError('UNAUTHENTICATED', message);

export class Authenticator {
  readonly #adminHash: Buffer;
  readonly #tokens: DataLoader<string, LiveToken | undefined>;
  readonly #useNotedAt = new Map<string, number>();
  readonly #rates: RateLimiter;
  #provider: Provider | undefined;

  constructor(
    private readonly runtime: Runtime,
    private readonly store: TokenStore,
  ) {
    this.#rates = new RateLimiter(runtime);
    this.#adminHash = Buffer.from(sha256(runtime.adminToken));
    // Look-ups are batched and never cached, so that a revocation holds at once on every replica.
    this.#tokens = new DataLoader(store.find, { cache: false, batchScheduleFn: setImmediate });
    this.signIn?.provider.refresh();
    runtime.onReload(() => this.signIn?.provider.refresh());
  }

  /** The settings in force, if any, and their provider. Its keys outlast a reload that keeps the issuer. */
  get signIn() {
    const settings = this.runtime.setup.signIn;
    if (!settings) return undefined;
    if (this.#provider?.issuer !== settings.issuer)
      this.#provider = new Provider(settings.issuer, this.runtime);
    return { settings, provider: this.#provider };
  }

  /** Authenticates a new request, and counts it towards the rate limit. */
  async admit(authorization: string | undefined): Promise<Principal> {
    const principal = await this.authenticate(authorization);
    await this.#rates.count(principal);
    return principal;
  }

  async authenticate(authorization: string | undefined): Promise<Principal> {
    const secret = /^Bearer +(.+)$/i.exec(authorization ?? '')?.[1];
    if (secret === undefined) throw refused('Send a token, as "Authorization: Bearer TOKEN".');
    const hash = sha256(secret);
    if (timingSafeEqual(Buffer.from(hash), this.#adminHash)) return BUILT_IN_ADMIN;
    return isJwt(secret) ? this.#account(secret) : this.#token(hash);
  }

  /**
   * For a stream, which calls the result as it goes on. That throws once the credential has expired
   * or is revoked, and once a reload has changed the access under which the stream began.
   */
  watch(authorization: string | undefined, began: Principal): () => Promise<Principal> {
    return async () => {
      const principal = await this.authenticate(authorization);
      if (isDeepStrictEqual(principal, began)) return principal;
      throw new BerthError('FORBIDDEN', 'Your access has changed since this began; ask again.');
    };
  }

  async #account(jwt: string): Promise<Principal> {
    if (!this.signIn)
      throw refused('The token is a JWT, and this server has no signIn; send an API token.');
    const { settings, provider } = this.signIn;
    return principalOf(await verifyJwt(jwt, settings, provider, this.runtime.clock()), settings);
  }

  async #token(hash: string): Promise<Principal> {
    const token = await this.#tokens.load(hash);
    if (!token) throw refused('The token is unknown or revoked; ask an admin for a new one.');
    const { id, name, role, clusterIds, tenant, expiresAt } = token;
    const now = this.runtime.clock();
    if (expiresAt && expiresAt.getTime() <= now)
      throw refused(`The token expired at ${expiresAt.toISOString()}; ask an admin for a new one.`);
    // Only an earlier release can have made such a token.
    if (this.signIn && looksLikeAccount(name))
      throw refused(
        `The token's name starts with "${ACCOUNT_PREFIX}", like those who sign in; ask an admin for one of another name.`,
      );
    this.#noteUse(id, now);
    const key = `token:${id}`;
    return { kind: 'TOKEN', key, name, displayName: name, role, clusterIds, tenant, expiresAt };
  }

  /** The request does not wait for the write, and does not fail with it. */
  #noteUse(id: string, now: number): void {
    if (now - (this.#useNotedAt.get(id) ?? -Infinity) < NOTE_USE_EVERY_MS) return;
    this.#useNotedAt.set(id, now);
    this.store
      .noteUse(id, new Date(now))
      .catch((err: unknown) => this.runtime.log.debug({ err }, "A token's use was not noted"));
  }
}
