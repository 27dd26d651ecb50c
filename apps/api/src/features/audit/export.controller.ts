import { Controller, Get, Headers, Query, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { Authenticator } from '../../platform/access/authenticator.js';
import { Budget } from '../../platform/budget.js';
import { MAX_STREAM_STALL_SECONDS, whenSent } from '../../platform/streams.js';
import { Runtime } from '../../platform/runtime.js';
import { Database } from '../../store/postgres/database.js';
import { openExport } from './export.js';

@Controller('audit')
export class ExportController {
  readonly #exports = new Budget({
    what: 'exports are already running',
    perOwner: 20,
    total: 80,
    retryAfterSeconds: 5,
  });

  constructor(
    private readonly runtime: Runtime,
    private readonly database: Database,
    private readonly authenticator: Authenticator,
  ) {}

  /** A failure in mid-stream breaks the connection, so a client never takes part of it for the whole. */
  @Get('export')
  async export(
    @Headers('authorization') authorization: string | undefined,
    @Query() query: object,
    @Res() reply: FastifyReply,
  ) {
    const principal = await this.authenticator.admit(authorization);
    whenSent(reply, MAX_STREAM_STALL_SECONDS, this.#exports.take(principal.key));
    const { contentType, fileName, body } = await openExport(
      this.database.sqlFor(principal),
      principal,
      this.authenticator.watch(authorization, principal),
      { ...query },
      this.runtime.clock(),
    );
    await reply
      .type(contentType)
      .header('content-disposition', `attachment; filename="${fileName}"`)
      .header('x-content-type-options', 'nosniff')
      .send(body);
  }
}
