import { randomBytes, randomUUID } from 'node:crypto';
import { unescape } from 'node:querystring';
import type { LoggedRequest } from '@berth/connector-kit/test-server';
import type { Values } from './parameters.js';
import { Refusal } from './reply.js';

const TICKET_LIFETIME_MS = 7_200_000;

export interface Credentials {
  readonly token: string;
  readonly username: string;
  readonly password: string;
}

/** The one user, with a token, a password and the tickets issued so far. */
export class Account implements Credentials {
  readonly token: string;
  readonly username: string;
  readonly password: string;
  readonly #tickets = new Map<string, { csrfToken: string; expiresAt: number }>();

  constructor(private readonly options: Partial<Credentials> & { secondFactor?: boolean }) {
    this.username = options.username ?? 'berth@pve';
    this.password = options.password ?? randomUUID();
    this.token = options.token ?? `${this.username}!test=${randomUUID()}`;
  }

  logIn({ username, realm, password }: Values) {
    const user = realm && !username?.includes('@') ? `${username}@${realm}` : username;
    if (user !== this.username || password !== this.password) {
      throw new Refusal(401, 'Authentication failed!');
    }
    const signature = randomBytes(48).toString('base64');
    const csrfToken = randomBytes(24).toString('base64');
    const reply = { username: user, CSRFPreventionToken: csrfToken };
    if (this.options.secondFactor)
      return { ...reply, ticket: `PVE:!tfa!::${signature}`, NeedTFA: 1 };

    for (const [old, { expiresAt }] of this.#tickets) {
      if (expiresAt <= Date.now()) this.#tickets.delete(old);
    }
    const ticket = `PVE:${user}::${signature}`;
    this.#tickets.set(ticket, { csrfToken, expiresAt: Date.now() + TICKET_LIFETIME_MS });
    return { ...reply, ticket };
  }

  /** Returns the user or token that made the request. */
  authenticate({ method, headers }: LoggedRequest): string {
    if (headers.authorization !== undefined) {
      if (headers.authorization === `PVEAPIToken=${this.token}`) return this.token.split('=')[0]!;
      throw new Refusal(401, 'Authentication failed!');
    }
    const cookie = /(?:^|; *)PVEAuthCookie=([^;]+)/.exec(headers.cookie ?? '')?.[1];
    if (cookie === undefined) throw new Refusal(401, 'No ticket');
    const ticket = this.#tickets.get(unescape(cookie));
    if (!ticket || ticket.expiresAt <= Date.now()) throw new Refusal(401, 'Authentication failed!');
    if (method !== 'GET' && headers.csrfpreventiontoken !== ticket.csrfToken) {
      throw new Refusal(401, 'Permission denied - invalid csrf token');
    }
    return this.username;
  }

  revokeTickets(): void {
    this.#tickets.clear();
  }
}
