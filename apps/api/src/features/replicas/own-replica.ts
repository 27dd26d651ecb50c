import { randomUUID } from 'node:crypto';
import { messageOf } from '@berth/sdk';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Runtime } from '../../platform/runtime.js';
import { SingleFlight } from '../../platform/single-flight.js';
import { Sweep } from '../../platform/sweep.js';
import { within } from '../../platform/within.js';
import type { ReplicaStatus } from '../../store/entities/replica.entity.js';
import { Database } from '../../store/postgres/database.js';
import { announceReplica } from '../../store/repositories/replicas.js';
import { ownHost } from '../clusters/replica-hosts.js';

export const ANNOUNCE_MS = 10_000;
/** Neither a stop nor a reload waits longer for Postgres. */
const MAX_WAIT_MS = 1000;

/** Tells the other replicas where this one runs, and how its last reload went. */
@Injectable()
export class OwnReplica implements OnModuleInit {
  readonly #id = randomUUID();
  readonly #announcements = new SingleFlight();
  #status: ReplicaStatus;

  constructor(
    readonly runtime: Runtime,
    private readonly database: Database,
  ) {
    const loaded = this.#loaded();
    this.#status = { startedAt: loaded.loadedAt, ...loaded };
  }

  async onModuleInit(): Promise<void> {
    await this.#announce();
    this.runtime.shutdown.onBegin(() => this.#announceBriefly());
  }

  /** Runs a reload, and keeps its outcome. One that has loaded the configuration gives what else has failed. */
  async track(reload: () => Promise<string | undefined>): Promise<void> {
    try {
      const error = await reload();
      const loaded = this.#loaded();
      const lastReload = { at: loaded.loadedAt, succeeded: error === undefined, error };
      this.#status = { ...this.#status, ...loaded, lastReload };
    } catch (error) {
      const lastReload = { at: this.runtime.clock(), succeeded: false, error: messageOf(error) };
      this.#status = { ...this.#status, lastReload };
      throw error;
    } finally {
      await this.#announceBriefly();
    }
  }

  @Sweep(ANNOUNCE_MS)
  sweep(): Promise<void> {
    return this.#announce();
  }

  #loaded() {
    const { configPath, clusters } = this.runtime.setup;
    return { loadedAt: this.runtime.clock(), configPath, clusterIds: clusters.map(({ id }) => id) };
  }

  #announce(): Promise<void> {
    return this.#announcements.anew(() => {
      const status = this.runtime.shutdown.hasBegun ? null : this.#status;
      return announceReplica(this.database.sql, { id: this.#id, host: ownHost(), status });
    });
  }

  /** After a failure, the next sweep tells them. */
  async #announceBriefly(): Promise<void> {
    await within(
      MAX_WAIT_MS,
      this.#announce().catch(() => {}),
    );
  }
}
