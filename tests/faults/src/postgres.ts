import { execFile } from 'node:child_process';
import { chmod, chown, mkdir, readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import {
  findPostgresBinaries,
  startLocalPostgres,
  type LocalPostgres,
} from '@berth/local-postgres';
import pg from 'pg';
import type { Proxy } from './proxy.js';

/** The suite's own Postgres, with fsync on. */
export class Postgres {
  #running?: LocalPostgres;
  #pool?: pg.Pool;
  #pid?: number;

  constructor(private readonly dataDir: string) {}

  async start() {
    this.#running = await startLocalPostgres({ dataDir: this.dataDir, durable: true });
    const pidFile = await readFile(join(this.dataDir, 'postgres', 'postmaster.pid'), 'utf8');
    this.#pid = Number.parseInt(pidFile);
    this.#pool ??= new pg.Pool({ connectionString: this.#running.url, max: 2 })
      .on('error', () => {})
      .on('connect', (client) => client.on('error', () => {}));
  }

  /** Copies this server into `dataDir`, as a standby that streams from it once started. */
  async copyAsStandby(dataDir: string) {
    const { uid, gid } = await stat(join(this.dataDir, 'postgres'));
    const target = join(dataDir, 'postgres');
    await mkdir(target, { recursive: true });
    await chown(target, uid, gid);
    await chmod(target, 0o700);
    const flags = ['--write-recovery-conf', '--checkpoint=fast', '--no-sync', '--no-manifest'];
    await promisify(execFile)(
      join(findPostgresBinaries()!, 'pg_basebackup'),
      [`--dbname=${this.#running!.url}`, `--pgdata=${target}`, ...flags],
      { uid, gid, cwd: '/', env: {} },
    );
    return new Postgres(dataDir);
  }

  /** Changes a setting of the running server. */
  async set(name: string, value: string) {
    await this.query(`ALTER SYSTEM SET ${name} = '${value}'`);
    await this.query('SELECT pg_reload_conf()');
  }

  get socketPath() {
    const { hostname, port } = new URL(this.#running!.url);
    return join(decodeURIComponent(hostname), `.s.PGSQL.${port}`);
  }

  urlThrough(proxy: Proxy) {
    const url = new URL(this.#running!.url);
    url.host = `127.0.0.1:${proxy.port}`;
    return url.href;
  }

  /** Through no proxy and no replica. */
  async query<Row extends object>(text: string): Promise<Row[]> {
    return (await this.#pool!.query<Row>(text)).rows;
  }

  stop() {
    return this.#running!.stop();
  }

  /** An immediate stop writes no checkpoint, so the next start recovers from the WAL. */
  crash() {
    process.kill(this.#pid!, 'SIGQUIT');
    return this.stop();
  }

  async close() {
    await this.#pool?.end();
    await this.#running?.stop();
  }
}
