import { BerthError } from '@berth/sdk';
import { Controller, Get, Headers, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { prometheusContentType } from 'prom-client';
import { Authenticator } from '../../platform/access/authenticator.js';
import { mention } from '../../platform/access/principal.js';
import { Metrics } from './metrics.js';

@Controller()
export class MetricsController {
  constructor(
    private readonly authenticator: Authenticator,
    private readonly metrics: Metrics,
  ) {}

  @Get('metrics')
  async scrape(
    @Headers('authorization') authorization: string | undefined,
    @Res() reply: FastifyReply,
  ) {
    const principal = await this.authenticator.admit(authorization);
    if (principal.clusterIds !== null || principal.tenant !== null) {
      throw new BerthError(
        'FORBIDDEN',
        `The metrics cover every cluster and tenant, and ${mention(principal)} does not.`,
      );
    }
    const text = await this.metrics.text();
    await reply.type(prometheusContentType).send(text);
  }
}
