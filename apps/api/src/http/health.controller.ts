import { Controller, Get } from '@nestjs/common';
import { Database } from '../database/database.js';

/** Open to all, and so they say nothing of any cluster. */
@Controller()
export class HealthController {
  constructor(private readonly database: Database) {}

  @Get('healthz')
  alive() {
    return { status: 'ok' };
  }

  @Get('readyz')
  async ready() {
    await this.database.sql('SELECT');
    return { status: 'ok' };
  }
}
