import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { startBackends, type Backends } from './backends.js';
import { Postgres } from './postgres.js';
import { Replica } from './replica.js';

/** All that a run starts: Postgres and its standbys, the backends, and three replicas. */
export class Rig {
  /** The server that the replicas reach. A failover replaces it. */
  postgres: Postgres;
  readonly #servers: Postgres[];
  readonly replicas: readonly Replica[];
  /** Set by `start`. */
  backends!: Backends;

  constructor(private readonly folder: string) {
    this.postgres = new Postgres(folder);
    this.#servers = [this.postgres];
    this.replicas = ['a', 'b', 'c'].map(
      (id) => new Replica(`replica-${id}`, folder, () => this.postgres),
    );
  }

  /** The replicas start together, on an empty database. */
  async start() {
    await this.postgres.start();
    this.backends = await startBackends();
    await writeFile(join(this.folder, 'berth.json'), JSON.stringify(this.backends.config));
    await Promise.all(this.replicas.map((replica) => replica.open()));
  }

  async startStandby() {
    const standby = await this.postgres.copyAsStandby(
      join(this.folder, `standby-${this.#servers.length}`),
    );
    this.#servers.push(standby);
    await standby.start();
    return standby;
  }

  async close() {
    await Promise.all(this.replicas.map((replica) => replica.close()));
    await this.backends?.close();
    for (const server of this.#servers) await server.close();
  }
}
