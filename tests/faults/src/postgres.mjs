import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { startLocalPostgres } from '@berth/local-postgres';
import pg from 'pg';

/** The suite's own Postgres, with fsync on. */
export class Postgres {
  #running;
  #pool;
  #pid;

  constructor(dataDir) {
    this.dataDir = dataDir;
  }

  async start() {
    this.#running = await startLocalPostgres({ dataDir: this.dataDir, durable: true });
    const pidFile = await readFile(join(this.dataDir, 'postgres', 'postmaster.pid'), 'utf8');
    this.#pid = Number.parseInt(pidFile);
    this.#pool ??= new pg.Pool({ connectionString: this.#running.url, max: 2 })
      .on('error', () => {})
      .on('connect', (client) => client.on('error', () => {}));
  }

  get socketPath() {
    const { hostname, port } = new URL(this.#running.url);
    return join(decodeURIComponent(hostname), `.s.PGSQL.${port}`);
  }

  urlThrough(proxy) {
    const url = new URL(this.#running.url);
    url.host = `127.0.0.1:${proxy.port}`;
    return url.href;
  }

  /** Through no proxy and no replica. */
  async query(text) {
    return (await this.#pool.query(text)).rows;
  }

  stop() {
    return this.#running.stop();
  }

  /** An immediate stop writes no checkpoint, so the next start recovers from the WAL. */
  crash() {
    process.kill(this.#pid, 'SIGQUIT');
    return this.stop();
  }

  async close() {
    await this.#pool?.end();
    await this.#running?.stop();
  }
}
