import { ConnectorError, z, type Secret } from '@berth/sdk';
import type { ProxmoxOptions } from './options.js';

/** Half of a ticket's two hours. */
const RENEW_AFTER_MS = 3_600_000;

export type Headers = Readonly<Record<string, string>>;
type RequestTicket = (parameters: Record<string, string>, signal: AbortSignal) => Promise<unknown>;

export interface Login {
  /** USER@REALM. */
  readonly user: string;
  /** USER@REALM!ID, when a token is used. */
  readonly tokenId?: string;
  /** What to do about a 401. */
  readonly fix: string;
  /** What no message may show. */
  readonly secrets: readonly (string | undefined)[];
  headers(signal: AbortSignal): Promise<Headers>;
  /** Forgets headers that got a 401. True when new ones could fare better. */
  discard(refused: Headers): boolean;
}

function tokenLogin(token: Secret): Login {
  const [, tokenId = '', user = '', value = ''] = /^((.+?@[\w.-]+)![\w.-]+)=(.+)$/.exec(
    token.reveal(),
  )!;
  return {
    user,
    tokenId,
    secrets: [value],
    fix: `check the token's id, secret and expiry: pveum user token list ${user}`,
    headers: () => Promise.resolve({ authorization: `PVEAPIToken=${token.reveal()}` }),
    discard: () => false,
  };
}

const ticketReply = z.object({
  ticket: z.string().min(1),
  CSRFPreventionToken: z.string().min(1).optional().catch(undefined),
  NeedTFA: z.coerce.number().catch(0),
});

class TicketLogin implements Login {
  readonly fix = 'check username, with its realm, and password, and that the user is enabled';
  #current?: { readonly headers: Headers; readonly issuedAt: number };
  #underWay?: Promise<Headers>;
  secrets: readonly (string | undefined)[];

  constructor(
    readonly user: string,
    private readonly password: Secret,
    private readonly requestTicket: RequestTicket,
  ) {
    this.secrets = [password.reveal()];
  }

  async headers(signal: AbortSignal): Promise<Headers> {
    const current = this.#current;
    if (current && Date.now() - current.issuedAt < RENEW_AFTER_MS) return current.headers;
    // Parallel calls share one login.
    this.#underWay ??= this.#logIn(signal).finally(() => (this.#underWay = undefined));
    return this.#underWay;
  }

  discard(refused: Headers): boolean {
    if (this.#current?.headers === refused) this.#current = undefined;
    return true;
  }

  async #logIn(signal: AbortSignal): Promise<Headers> {
    const { user } = this;
    const parameters = { username: user, password: this.password.reveal() };
    const reply = ticketReply.safeParse(await this.requestTicket(parameters, signal));
    if (!reply.success) throw new ConnectorError('the login returned no ticket', this.fix);

    const { ticket, CSRFPreventionToken: csrfToken, NeedTFA } = reply.data;
    if (NeedTFA || ticket.includes('!tfa!')) {
      throw new ConnectorError(
        `${user} needs a second factor to log in`,
        `use an API token instead: pveum user token add ${user} berth`,
      );
    }
    // The previous ticket is still valid, so it stays hidden too.
    this.secrets = [this.password.reveal(), ticket, csrfToken, ...this.secrets.slice(1, 3)];

    const headers = {
      cookie: `PVEAuthCookie=${ticket}`,
      ...(csrfToken && { csrfpreventiontoken: csrfToken }),
    };
    this.#current = { headers, issuedAt: Date.now() };
    return headers;
  }
}

export function createLogin(options: ProxmoxOptions, requestTicket: RequestTicket): Login {
  return options.token
    ? tokenLogin(options.token)
    : new TicketLogin(options.username!, options.password!, requestTicket);
}
