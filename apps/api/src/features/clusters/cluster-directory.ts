import { EventEmitter } from 'node:events';
import type { Policy } from '@berth/engine';
import { PUSH_CONNECTOR, type Backend } from '@berth/host';
import { compareIds, type Labels } from '@berth/sdk';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import pLimit from 'p-limit';
import { canSee, requireCluster, type Principal } from '../../platform/access/principal.js';
import { notFound } from '../../platform/errors.js';
import { Runtime } from '../../platform/runtime.js';
import { SingleFlight } from '../../platform/single-flight.js';
import { within } from '../../platform/within.js';
import type { StoredCluster } from '../../store/entities/cluster.entity.js';
import { SERVICE_LOG, SYSTEM_ACTOR } from '../../store/log.js';
import { Database } from '../../store/postgres/database.js';
import {
  createCluster,
  registerCluster,
  findCluster,
  listClusters,
  type ClusterIdentity,
} from '../../store/repositories/clusters.js';
import { findLease } from '../../store/repositories/leases.js';
import { Witness } from '../../store/witness/witness.js';
import type { BeforeCommit } from '../../store/writer/changes.js';
import type { CommitEvents } from '../../store/writer/cluster-transaction.js';
import { ClusterWriter } from '../../store/writer/cluster-writer.js';

/** This leaves most of the pool to requests. */
const LOADED_AT_ONCE = 4;
const MAX_LOAD_WAIT_MS = 1000;

/** A cluster as this server knows it. All access to its state goes through `writer`. */
export interface Cluster extends ClusterIdentity {
  readonly labels: Labels;
  readonly policy: Policy;
  readonly maxSnapshotAgeSeconds: number | undefined;
  /** It used to be polled, and has left the configuration. Its history stays; it takes nothing new. */
  readonly unconfigured: boolean;
  /** It was pushed, and has been deleted. Its history stays, and a push makes it anew. */
  readonly deletedAt: Date | null;
  /** Undefined unless it is in the configuration. */
  readonly backend: Backend | undefined;
  readonly writer: ClusterWriter;
}

export const isRemoved = ({ unconfigured, deletedAt }: Cluster) =>
  unconfigured || deletedAt !== null;

export function deletedCluster(id: string) {
  return notFound(
    'clusterId',
    `the cluster "${id}" has been deleted; its history stays, and putInventory makes it anew`,
  );
}

/** The configured clusters, and those that exist only in the database. */
@Injectable()
export class ClusterDirectory implements OnModuleInit {
  /** Tells of what this server has committed. */
  readonly commits: CommitEvents = new EventEmitter();
  /** Add to it in a constructor, since the first commits come as the modules start. */
  readonly beforeCommit: BeforeCommit[] = [];
  readonly #clusters = new Map<string, Cluster>();
  readonly #writers = new Map<string, ClusterWriter>();
  readonly #listings = new SingleFlight<Cluster[]>();

  constructor(
    private readonly database: Database,
    private readonly runtime: Runtime,
    private readonly witness: Witness,
  ) {}

  async onModuleInit(): Promise<void> {
    await this.#configure();
    const configuredIds = () => this.runtime.setup.clusters.map(({ id }) => id);
    let before = configuredIds();
    this.runtime.onReload(async () => {
      await this.#configure();
      const after = configuredIds();
      for (const id of after) if (!before.includes(id)) await this.#audit(id, 'cluster.added');
      for (const id of before) if (!after.includes(id)) await this.#audit(id, 'cluster.removed');
      before = after;
    });
  }

  async #audit(id: string, type: 'cluster.added' | 'cluster.removed'): Promise<void> {
    const { writer } = (await this.find(id))!;
    await writer.submit((transaction) => transaction.audit(SYSTEM_ACTOR, { type }));
  }

  async #configure(): Promise<void> {
    for (const { id, connector, backend } of this.runtime.setup.clusters) {
      await registerCluster(this.database.sql, { id, connector, pushed: backend.pushed });
    }
    this.#clusters.clear();
    // A writer's first commit records a changed policy, which so carries the time of this start.
    void pLimit(LOADED_AT_ONCE).map(await this.all(), ({ writer }) =>
      within(
        MAX_LOAD_WAIT_MS,
        writer.submit(() => {}),
      ).catch(() => {}),
    );
  }

  /** Lists the clusters in use. */
  async all(): Promise<Cluster[]> {
    return (await this.#stored()).filter((cluster) => !isRemoved(cluster));
  }

  /** Lists those that have been deleted, or have left the configuration. */
  async removed(): Promise<Cluster[]> {
    return (await this.#stored()).filter(isRemoved);
  }

  /** Requests that come together share one listing. */
  #stored(): Promise<Cluster[]> {
    return this.#listings.anew(async () =>
      (await listClusters(this.database.sql))
        .filter(({ id }) => id !== SERVICE_LOG)
        .sort((a, b) => compareIds(a.id, b.id))
        .map((identity) => this.#open(identity)),
    );
  }

  /** The cluster that a request names or, if it names none, all that its token may see. */
  async visibleTo(principal: Principal, id?: string): Promise<Cluster[]> {
    return id === undefined
      ? (await this.all()).filter((cluster) => canSee(principal, cluster.id))
      : [await this.require(principal, id)];
  }

  async find(id: string): Promise<Cluster | undefined> {
    const known = this.#clusters.get(id);
    // Another replica may have just made a deleted one anew.
    return known?.deletedAt === null ? known : this.reread(id);
  }

  /** Takes in that another replica has deleted a cluster. Until then, its locked row keeps it from deciding anything. */
  noticeDeletion(id: string): void {
    this.#clusters.delete(id);
  }

  /** Undefined if this replica is stopping, or if another has the cluster in its configuration and this one does not. */
  async findToActOn(id: string): Promise<Cluster | undefined> {
    if (this.runtime.shutdown.hasBegun) return undefined;
    const cluster = await this.find(id);
    return cluster?.unconfigured && (await findLease(this.database.sql, 'poll', id))
      ? undefined
      : cluster;
  }

  /** Reads the cluster from Postgres again, since another replica may have changed its labels. */
  async reread(id: string): Promise<Cluster | undefined> {
    const stored = await findCluster(this.database.sql, id);
    return stored ? this.#open(stored) : undefined;
  }

  /** The cluster that a request names, if its token may use it. */
  async require(principal: Principal, id: string): Promise<Cluster> {
    const cluster = await this.requireForHistory(principal, id);
    if (cluster.deletedAt) throw deletedCluster(id);
    return cluster;
  }

  /** The same for a request that only reads what is past, which a deleted cluster still has. */
  async requireForHistory(principal: Principal, id: string): Promise<Cluster> {
    requireCluster(principal, id);
    const cluster = await this.find(id);
    if (cluster) return cluster;
    throw notFound(
      'clusterId',
      `there is no cluster "${id}"; Query.clusters lists them, and putInventory makes one`,
    );
  }

  async createPushed(id: string): Promise<Cluster> {
    await createCluster(this.database.sql, { id, connector: PUSH_CONNECTOR, pushed: true });
    return (await this.find(id))!;
  }

  #open({ id, connector, pushed, labels, deletedAt }: StoredCluster): Cluster {
    const { clusters, defaultPolicy } = this.runtime.setup;
    const setup = clusters.find((configured) => configured.id === id);
    const policy = setup?.policy ?? defaultPolicy;
    // A cluster keeps its writer for good, so that its requests stay in one queue.
    const writer =
      this.#writers.get(id) ??
      new ClusterWriter(
        this.database,
        { id, policy },
        this.runtime.clock,
        this.commits,
        this.beforeCommit,
        this.witness,
      );
    this.#writers.set(id, writer);
    writer.adopt(policy);
    const cluster = {
      id,
      connector,
      pushed,
      labels: { ...labels, ...setup?.labels },
      policy,
      maxSnapshotAgeSeconds: setup?.maxSnapshotAgeSeconds,
      unconfigured: !setup && !pushed,
      deletedAt,
      backend: setup?.backend,
      writer,
    };
    this.#clusters.set(id, cluster);
    return cluster;
  }
}
