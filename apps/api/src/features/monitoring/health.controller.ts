import { Controller, Get } from '@nestjs/common';
import { stopping } from '../../platform/http/drain.js';
import { Runtime } from '../../platform/runtime.js';
import { SingleFlight } from '../../platform/single-flight.js';
import { Database } from '../../store/postgres/database.js';
import { requireWritable } from '../../store/postgres/writability.js';

/** Anyone may ask, so the dearest part of the answer is reused for this long. */
const DISK_TEST_MS = 1000;

/** These routes need no token, so they say nothing about any cluster. */
@Controller()
export class HealthController {
  readonly #probes = new SingleFlight();
  #diskHadRoomAt = -Infinity;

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
    await this.#probes.join(() => this.#probe());
    return { status: 'ok' };
  }

  async #probe(): Promise<void> {
    const testsDisk = performance.now() - this.#diskHadRoomAt > DISK_TEST_MS;
    await requireWritable(this.database, { testsDisk });
    if (testsDisk) this.#diskHadRoomAt = performance.now();
  }
}
