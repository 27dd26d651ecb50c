import { Controller, Get } from '@nestjs/common';
import { Database } from '../../store/postgres/database.js';
import { Runtime } from '../runtime.js';
import { stopping } from './drain.js';

/** Open to all, and so they say nothing of any cluster. */
@Controller()
export class HealthController {
  constructor(
    private readonly runtime: Runtime,
    private readonly database: Database,
  ) {}

  @Get('healthz')
  alive() {
    return { status: 'ok' };
  }

  @Get('readyz')
  async ready() {
    if (this.runtime.shutdown.hasBegun) throw stopping();
    await this.database.sql('SELECT');
    return { status: 'ok' };
  }
}
