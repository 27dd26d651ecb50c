import {
  clearCooldowns,
  configureNode,
  cordon,
  dumpInventory,
  nodeSettingsFields,
  pauseAutomation,
  resumeAutomation,
  uncordon,
  type Context,
  type LedgerEvent,
} from '@berth/engine';
import { fields, parseInput, z } from '@berth/sdk';
import { Resolver } from '@nestjs/graphql';
import type { GraphQLResolveInfo } from 'graphql';
import type { QueryClusterArgs, QueryInventoryArgs } from '../../generated/schema.js';
import { canSee, type Principal } from '../../platform/access/principal.js';
import { askedFields } from '../../platform/graphql/asked-fields.js';
import { describeError } from '../../platform/graphql/errors.js';
import { Mutation, Query } from '../../platform/graphql/operations.js';
import { Runtime } from '../../platform/runtime.js';
import { Database } from '../../store/postgres/database.js';
import { isOutage } from '../../store/postgres/sql.js';
import { ClusterDirectory, type Cluster } from './cluster-directory.js';
import { ClusterVisits } from './cluster-visits.js';
import { brokenClusterView, clusterView } from './cluster.view.js';
import { staleness } from './freshness.js';
import { Poller } from './poller.js';

const { identifier, note, optional } = fields;

const nodeArgsSchema = z.object({
  clusterId: identifier,
  nodeId: identifier,
  reason: optional(note),
});

const nodeSettingsSchema = z.object({
  clusterId: identifier,
  nodeId: identifier,
  ...nodeSettingsFields,
});

type Command = (context: Context) => LedgerEvent[];

const pauseArgsSchema = z.object({ clusterId: optional(identifier), reason: optional(note) });

const cooldownArgsSchema = z.object({
  clusterId: identifier,
  nodeId: optional(identifier),
  workloadId: optional(identifier),
  poolId: optional(identifier),
  flavorId: optional(identifier),
  zone: optional(identifier),
});

@Resolver()
export class ClustersResolver {
  constructor(
    private readonly runtime: Runtime,
    private readonly database: Database,
    private readonly directory: ClusterDirectory,
    private readonly poller: Poller,
    private readonly visits: ClusterVisits,
  ) {}

  @Query('AUDITOR')
  async clusters(principal: Principal, _: unknown, __: unknown, info: GraphQLResolveInfo) {
    const visible = await this.directory.visibleTo(principal);
    await Promise.all(visible.map(({ id }) => this.poller.firstPollIfPrompt(id)));
    const showsNodes = askedFields(info).has('nodes');
    return this.visits.map(principal.key, visible, (cluster, read) =>
      read((reading) => clusterView(cluster, reading, this.database.sql, showsNodes)).catch(
        (error: unknown) => this.#viewOfBroken(cluster, error),
      ),
    );
  }

  @Query('AUDITOR')
  async cluster(principal: Principal, { id }: QueryClusterArgs) {
    const clusterId = parseInput(identifier, id, 'id');
    const cluster = canSee(principal, clusterId)
      ? await this.directory.reread(clusterId)
      : undefined;
    if (!cluster || cluster.deletedAt) return undefined;
    await this.poller.firstPoll(clusterId);
    return this.#view(cluster);
  }

  @Query('AUDITOR')
  async inventory(principal: Principal, args: QueryInventoryArgs) {
    const clusterId = parseInput(identifier, args.clusterId, 'clusterId');
    const cluster = await this.directory.require(principal, clusterId);
    // Without the detail that plans read, the dump would give other plans.
    await this.poller.pollForPlans(clusterId);
    return cluster.writer.submit((transaction) => {
      const context = transaction.context();
      const stale = staleness(cluster, transaction.row, context.now);
      // An empty inventory would pass for an empty cluster.
      if (stale && transaction.row.snapshotHash === null) throw stale;
      const { document, warnings } = dumpInventory(context);
      return {
        document,
        policy: cluster.policy,
        warnings: stale ? [stale.message, ...warnings] : warnings,
      };
    });
  }

  @Mutation('OPERATOR')
  cordonNode(principal: Principal, args: unknown) {
    const { clusterId, nodeId, reason = null } = parseInput(nodeArgsSchema, args);
    return this.#change(principal, clusterId, (context) => cordon(context, nodeId, reason));
  }

  @Mutation('OPERATOR')
  uncordonNode(principal: Principal, args: unknown) {
    const { clusterId, nodeId } = parseInput(nodeArgsSchema, args);
    return this.#change(principal, clusterId, (context) => uncordon(context, nodeId));
  }

  @Mutation('OPERATOR')
  configureNode(principal: Principal, args: unknown) {
    const { clusterId, nodeId, ...settings } = parseInput(nodeSettingsSchema, args);
    return this.#change(principal, clusterId, (context) =>
      configureNode(context, nodeId, settings),
    );
  }

  @Mutation('OPERATOR')
  clearCooldowns(principal: Principal, args: unknown) {
    const { clusterId, ...filter } = parseInput(cooldownArgsSchema, args);
    return this.#change(principal, clusterId, (context) => clearCooldowns(context, filter));
  }

  @Mutation('OPERATOR')
  pauseAutomation(principal: Principal, args: unknown) {
    const { clusterId, reason = null } = parseInput(pauseArgsSchema, args);
    return this.#changeEach(principal, clusterId, (context) => pauseAutomation(context, reason));
  }

  @Mutation('OPERATOR')
  resumeAutomation(principal: Principal, args: unknown) {
    const { clusterId } = parseInput(pauseArgsSchema, args);
    return this.#changeEach(principal, clusterId, resumeAutomation);
  }

  /** Changes one cluster, or with no id all that the token may see. It waits for no backend. */
  async #changeEach(principal: Principal, clusterId: string | undefined, command: Command) {
    const clusters = await this.directory.visibleTo(principal, clusterId);
    // One cluster that fails must not keep a pause from the others.
    const outcomes = await this.visits.map(principal.key, clusters, (cluster) =>
      Promise.allSettled([this.#apply(principal, cluster, command)]),
    );
    return outcomes.map(([outcome]) => {
      if (outcome.status === 'rejected') throw outcome.reason;
      return outcome.value;
    });
  }

  async #change(principal: Principal, clusterId: string, command: Command) {
    const cluster = await this.directory.require(principal, clusterId);
    await this.poller.firstPoll(clusterId);
    return this.#apply(principal, cluster, command);
  }

  #apply(principal: Principal, cluster: Cluster, command: Command) {
    return cluster.writer.submit((transaction) => {
      transaction.record(principal.name, command(transaction.context()));
      return clusterView(cluster, transaction, this.database.sql);
    });
  }

  /** One broken cluster must not hide the others. An outage is every cluster's, and is passed on. */
  #viewOfBroken(cluster: Cluster, error: unknown) {
    if (isOutage(error)) throw error;
    const { message } = describeError(error, this.runtime.log.child({ clusterId: cluster.id }));
    const problem = `Its state could not be loaded. ${message}`;
    return brokenClusterView(cluster, problem, this.database.sql);
  }

  #view(cluster: Cluster) {
    return cluster.writer.submit((transaction) =>
      clusterView(cluster, transaction, this.database.sql),
    );
  }
}
