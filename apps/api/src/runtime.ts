import type { Setup } from '@berth/host';
import type { Logger } from 'pino';

/** What the server is started with, for any service to inject. */
export class Runtime {
  constructor(
    readonly setup: Setup,
    readonly databaseUrl: string,
    readonly adminToken: string,
    readonly log: Logger,
    /** Postgres's time, in milliseconds since the epoch. */
    readonly clock: () => number,
  ) {}
}
