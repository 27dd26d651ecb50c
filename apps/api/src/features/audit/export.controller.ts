import { Controller, Get, Headers, Query, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { Authenticator } from '../../platform/access/authenticator.js';
import { Runtime } from '../../platform/runtime.js';
import { Database } from '../../store/postgres/database.js';
import { openExport } from './export.js';

@Controller('audit')
export class ExportController {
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
    const authenticate = this.authenticator.watch(authorization);
    const { contentType, fileName, body } = await openExport(
      this.database.sql,
      authenticate,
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
