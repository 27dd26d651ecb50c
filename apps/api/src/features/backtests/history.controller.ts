import { Readable } from 'node:stream';
import { ENGINE_REVISION } from '@berth/engine';
import { parseInput, z } from '@berth/sdk';
import { Controller, Get, Headers, Query, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { Authenticator } from '../../platform/access/authenticator.js';
import { refuseTenant } from '../../platform/access/principal.js';
import { Budget } from '../../platform/budget.js';
import { MAX_STREAM_STALL_SECONDS, whenSent } from '../../platform/streams.js';
import { Pace } from '../../platform/pace.js';
import { Runtime } from '../../platform/runtime.js';
import { Database } from '../../store/postgres/database.js';
import { findPeriod } from '../../store/repositories/backtests.js';
import { ClusterDirectory } from '../clusters/cluster-directory.js';
import { History } from './history.js';
import { endsOf, periodFields } from './period.js';

const RECHECK_MS = 1000;

const lineOf = (value: object) => `${JSON.stringify(value)}\n`;

/** Sends the past to a client that runs a backtest itself, so that the server never loads a client's plugin. */
@Controller('audit')
export class HistoryController {
  /** Each holds a ledger or a snapshot in memory. */
  readonly #readers = new Budget({
    what: 'backtests are already reading history',
    perOwner: 4,
    total: 6,
    retryAfterSeconds: 5,
  });

  constructor(
    private readonly runtime: Runtime,
    private readonly database: Database,
    private readonly authenticator: Authenticator,
    private readonly directory: ClusterDirectory,
  ) {}

  /** A failure in mid-stream breaks the connection, so a client never takes part of it for the whole. */
  @Get('backtest')
  async history(
    @Headers('authorization') authorization: string | undefined,
    @Query() query: object,
    @Res() reply: FastifyReply,
  ) {
    const principal = await this.authenticator.admit(authorization);
    const authenticate = this.authenticator.watch(authorization, principal);
    refuseTenant(principal, "A backtest's history");
    const {
      clusterId,
      kind = 'PLACE',
      ...asked
    } = parseInput(z.strictObject(periodFields), { ...query });
    await this.directory.requireForHistory(principal, clusterId);
    const sql = this.database.sqlFor(principal);
    const ends = endsOf(asked, this.runtime.clock());
    const period = await findPeriod(sql, { clusterId, kind, ...ends });
    whenSent(reply, MAX_STREAM_STALL_SECONDS, this.#readers.take(principal.key));

    async function* lines() {
      yield lineOf({ engineRevision: ENGINE_REVISION, total: period.total, ...ends });
      const pace = new Pace(principal.key);
      let checkedAt = performance.now();
      for await (const entry of new History(sql, period).entries()) {
        // The token is checked again as it goes, so that a revocation ends the stream.
        if (performance.now() - checkedAt > RECHECK_MS) {
          await authenticate();
          checkedAt = performance.now();
        }
        await pace.rest();
        yield lineOf(entry);
      }
    }
    const body = Readable.from(lines(), { objectMode: false });
    await reply
      .type('application/jsonl; charset=utf-8')
      .header('x-content-type-options', 'nosniff')
      .send(body);
  }
}
