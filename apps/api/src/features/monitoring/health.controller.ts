import { Controller, Get } from '@nestjs/common';
import { stopping } from '../../platform/http/drain.js';
import { Runtime } from '../../platform/runtime.js';
import { readTime } from '../../store/postgres/database-time.js';
import { Database } from '../../store/postgres/database.js';

/** These routes need no token, so they say nothing about any cluster. */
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
    await readTime(this.database.sql);
    return { status: 'ok' };
  }
}
