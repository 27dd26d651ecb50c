import { Readable } from 'node:stream';
import { ENGINE_REVISION } from '@berth/engine';
import { parseInput, z } from '@berth/sdk';
import { Controller, Get, Headers, Query, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { Authenticator } from '../../platform/access/authenticator.js';
import { refuseTenant } from '../../platform/access/principal.js';
import { overloaded } from '../../platform/errors.js';
import { Runtime } from '../../platform/runtime.js';
import { Database } from '../../store/postgres/database.js';
import { findPeriod } from '../../store/repositories/backtests.js';
import { ClusterDirectory } from '../clusters/cluster-directory.js';
import { History } from './history.js';
import { endsOf, periodFields } from './period.js';

/** Each holds a ledger or a snapshot in memory. */
const MAX_READERS = 4;
const RECHECK_MS = 1000;

const lineOf = (value: object) => `${JSON.stringify(value)}\n`;

/** Sends the past to a client that runs a backtest itself, so that the server never loads a client's plugin. */
@Controller('audit')
export class HistoryController {
  #readers = 0;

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
    const authenticate = this.authenticator.watch(authorization);
    const principal = await authenticate();
    refuseTenant(principal, "A backtest's history");
    const {
      clusterId,
      kind = 'PLACE',
      ...asked
    } = parseInput(z.strictObject(periodFields), { ...query });
    await this.directory.requireForHistory(principal, clusterId);
    const { sql } = this.database;
    const ends = endsOf(asked, this.runtime.clock());
    const period = await findPeriod(sql, { clusterId, kind, ...ends });
    if (this.#readers >= MAX_READERS)
      throw overloaded(`${MAX_READERS} backtests are already reading history; try again later.`);

    async function* lines() {
      yield lineOf({ engineRevision: ENGINE_REVISION, total: period.total, ...ends });
      let checkedAt = performance.now();
      for await (const entry of new History(sql, period).entries()) {
        // The token is checked again as it goes, so that a revocation ends the stream.
        if (performance.now() - checkedAt > RECHECK_MS) {
          await authenticate();
          checkedAt = performance.now();
        }
        yield lineOf(entry);
      }
    }
    this.#readers++;
    const body = Readable.from(lines(), { objectMode: false }).once('close', () => this.#readers--);
    await reply
      .type('application/jsonl; charset=utf-8')
      .header('x-content-type-options', 'nosniff')
      .send(body);
  }
}
