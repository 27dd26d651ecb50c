import { EventEmitter } from 'node:events';
import type { Policy } from '@berth/engine';
import { PUSH_CONNECTOR, type Backend, type ClusterSetup } from '@berth/host';
import { BerthError, compareIds, type Labels } from '@berth/sdk';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { requireCluster, type Principal } from '../access/principal.js';
import { Database } from '../database/database.js';
import { Runtime } from '../runtime.js';
import {
  createCluster,
  registerCluster,
  selectClusters,
  type ClusterIdentity,
} from '../store/cluster-table.js';
import { ClusterWriter } from '../store/cluster-writer.js';

/** A cluster as this server knows it. All access to its state goes through `writer`. */
export interface Cluster extends ClusterIdentity {
  readonly labels: Labels;
  readonly policy: Policy;
  readonly maxSnapshotAgeSeconds: number | undefined;
  /** It used to be polled, and has left the configuration. Its history stays; it takes nothing new. */
  readonly abandoned: boolean;
  /** Undefined unless it is in the configuration. */
  readonly backend: Backend | undefined;
  readonly writer: ClusterWriter;
}

/** The configured clusters, and those that exist only in the database. */
@Injectable()
export class ClusterDirectory implements OnModuleInit {
  /** Names a cluster once an inventory that was pushed to this server is stored. */
  readonly pushes = new EventEmitter<{ push: [clusterId: string] }>();
  readonly #clusters = new Map<string, Cluster>();

  constructor(
    private readonly database: Database,
    private readonly runtime: Runtime,
  ) {}

  async onModuleInit(): Promise<void> {
    for (const setup of this.runtime.setup.clusters) {
      const identity = { id: setup.id, connector: setup.connector, pushed: setup.backend.pushed };
      await registerCluster(this.database.sql, identity);
      this.#open(identity, setup);
    }
    // A writer's first commit records a changed policy, which so carries the time of this start.
    for (const { writer } of await this.all()) {
      void writer.submit(() => {}).catch(() => {});
    }
  }

  /** Those in use: an abandoned one is found only by its id. */
  async all(): Promise<Cluster[]> {
    const stored = await selectClusters(this.database.sql);
    return stored
      .sort((a, b) => compareIds(a.id, b.id))
      .map((identity) => this.#open(identity))
      .filter(({ abandoned }) => !abandoned);
  }

  async find(id: string): Promise<Cluster | undefined> {
    const known = this.#clusters.get(id);
    if (known) return known;
    const [stored] = await selectClusters(this.database.sql, id);
    return stored && this.#open(stored);
  }

  /** The cluster that a request names, if its token may use it. */
  async require(principal: Principal, id: string): Promise<Cluster> {
    requireCluster(principal, id);
    const cluster = await this.find(id);
    if (cluster) return cluster;
    const message = `clusterId: there is no cluster "${id}"; Query.clusters lists them, and putInventory makes one`;
    throw new BerthError('NOT_FOUND', message, 'clusterId');
  }

  async createPushed(id: string): Promise<Cluster> {
    await createCluster(this.database.sql, { id, connector: PUSH_CONNECTOR, pushed: true });
    return (await this.find(id))!;
  }

  #open(identity: ClusterIdentity, setup?: ClusterSetup): Cluster {
    const { id, pushed } = identity;
    const known = this.#clusters.get(id);
    if (known) return known;
    const policy = setup?.policy ?? this.runtime.setup.defaultPolicy;
    const cluster = {
      ...identity,
      labels: setup?.labels ?? {},
      policy,
      maxSnapshotAgeSeconds: setup?.maxSnapshotAgeSeconds,
      abandoned: !setup && !pushed,
      backend: setup?.backend,
      writer: new ClusterWriter(this.database, { id, policy }, this.runtime.clock),
    };
    this.#clusters.set(id, cluster);
    return cluster;
  }
}
