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

export type Account = ReturnType<typeof createAccount>;

/** The one user, with a token, a password and the tickets issued so far. */
export function createAccount(options: Partial<Credentials> & { secondFactor?: boolean }) {
  const { username = 'berth@pve', password = randomUUID() } = options;
  const { token = `${username}!test=${randomUUID()}` } = options;
  const tickets = new Map<string, { csrfToken: string; expiresAt: number }>();

  function logIn({ username: name, realm, password: given }: Values) {
    const user = realm && !name?.includes('@') ? `${name}@${realm}` : name;
    if (user !== username || given !== password) throw new Refusal(401, 'Authentication failed!');
    const signature = randomBytes(48).toString('base64');
    const csrfToken = randomBytes(24).toString('base64');
    const reply = { username: user, CSRFPreventionToken: csrfToken };
    if (options.secondFactor) return { ...reply, ticket: `PVE:!tfa!::${signature}`, NeedTFA: 1 };

    for (const [old, { expiresAt }] of tickets) {
      if (expiresAt <= Date.now()) tickets.delete(old);
    }
    const ticket = `PVE:${user}::${signature}`;
    tickets.set(ticket, { csrfToken, expiresAt: Date.now() + TICKET_LIFETIME_MS });
    return { ...reply, ticket };
  }

  /** Returns the user or token that made the request. */
  function authenticate({ method, headers }: LoggedRequest): string {
    if (headers.authorization !== undefined) {
      if (headers.authorization === `PVEAPIToken=${token}`) return token.split('=')[0]!;
      throw new Refusal(401, 'Authentication failed!');
    }
    const cookie = /(?:^|; *)PVEAuthCookie=([^;]+)/.exec(headers.cookie ?? '')?.[1];
    if (cookie === undefined) throw new Refusal(401, 'No ticket');
    const ticket = tickets.get(unescape(cookie));
    if (!ticket || ticket.expiresAt <= Date.now()) throw new Refusal(401, 'Authentication failed!');
    if (method !== 'GET' && headers.csrfpreventiontoken !== ticket.csrfToken) {
      throw new Refusal(401, 'Permission denied - invalid csrf token');
    }
    return username;
  }

  return { credentials: { token, username, password }, tickets, logIn, authenticate };
}
