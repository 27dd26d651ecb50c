import { Injectable } from '@nestjs/common';
import { Runtime } from '../../platform/runtime.js';
import { Sweep } from '../../platform/sweep.js';
import { Database } from './database.js';
import { POOL_OPTIONS, type Sql } from './sql.js';

const SWEEP_MS = 2000;
const MAX_STUCK_SECONDS = 10;

/**
 * Ends Berth's sessions that hold locks while Postgres waits, in mid-statement, to hear from them
 * or to send to them. Postgres's own timeout covers only those that are idle between statements. An
 * `application_name` in DATABASE_URL replaces Berth's own.
 */
export async function endStuckSessions(sql: Sql, seconds = MAX_STUCK_SECONDS): Promise<number> {
  const ended = await sql(
    `SELECT pg_terminate_backend(pid) FROM pg_stat_activity
     WHERE datname = current_database() AND usename = session_user
       AND application_name IN ($1, current_setting('application_name'))
       AND state = 'active' AND wait_event_type = 'Client' AND backend_xid IS NOT NULL
       AND state_change < now() - make_interval(secs => $2)`,
    [POOL_OPTIONS.application_name, seconds],
  );
  return ended.length;
}

/** Frees the cluster of a replica that was paused or cut off with a large snapshot on the wire. */
@Injectable()
export class StuckSessions {
  constructor(
    readonly runtime: Runtime,
    private readonly database: Database,
  ) {}

  @Sweep(SWEEP_MS)
  async sweep(): Promise<void> {
    const sessions = await endStuckSessions(this.database.sql);
    if (sessions > 0) this.runtime.log.warn({ sessions }, 'A silent replica has lost its locks');
  }
}
