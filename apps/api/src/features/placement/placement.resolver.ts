import { groupsHere, oversizeOf, placeInputSchema, tenantsOf } from '@berth/engine';
import { BerthError, parseInput, z } from '@berth/sdk';
import { Resolver } from '@nestjs/graphql';
import type { MutationPlaceArgs, QueryPreviewArgs } from '../../generated/schema.js';
import { tenantFor, type Principal } from '../../platform/access/principal.js';
import type { RequestContext } from '../../platform/graphql/context.js';
import { Mutation, Query } from '../../platform/graphql/operations.js';
import type { CostCheck } from '../../platform/graphql/query-limits.js';
import { Runtime } from '../../platform/runtime.js';
import { inOrderOfId, verdictsToStore } from '../../store/other-clusters.js';
import { Database } from '../../store/postgres/database.js';
import { findKeyed } from '../../store/repositories/decisions.js';
import { claimGroups, groupsToStart } from '../../store/repositories/groups.js';
import type { ClusterTransaction } from '../../store/writer/cluster-transaction.js';
import { ClusterDirectory, type Cluster } from '../clusters/cluster-directory.js';
import { requireFresh } from '../clusters/freshness.js';
import { Poller } from '../clusters/poller.js';
import { DecisionPresenter, type Presentable } from '../decisions/decision-presenter.js';
import { firstDecision, keyOf } from '../decisions/idempotency.js';
import { redactError } from '../decisions/redact.js';
import { TotalQuotas } from '../tenants/total-quotas.js';
import { ClusterSelection, type ClusterRanking } from './cluster-selection.js';
import {
  storeAndHold,
  computePlacement,
  type PlaceRequest,
  type Decided,
} from './compute-placement.js';

const MAX_RANKINGS = 10;

type Placed = Presentable<'PLACE'>;

const compiledInputSchema = z.compile(placeInputSchema);

/** Another request has started one of the workloads' groups in another cluster since the clusters were ranked. */
class GroupTaken extends BerthError {
  constructor() {
    super('OVERLOADED', 'Other requests are placing members of the same group; try again shortly.');
  }
}

function draft(
  transaction: ClusterTransaction,
  { principal }: PlaceRequest,
  { record, result }: Decided,
) {
  return { decision: transaction.draft(principal.name, record), result };
}

function parseRequest(principal: Principal, request: unknown, stores: boolean): PlaceRequest {
  const input = parseInput(compiledInputSchema, request);
  const tenant = tenantFor(principal, input.tenant);
  if (tenant === input.tenant) return { principal, request, input, stores };
  return {
    principal,
    request: { ...(request as object), tenant },
    input: { ...input, tenant },
    stores,
  };
}

/** The decision that a request repeats, if any. */
function repeated(
  keys: Pick<ClusterTransaction, 'decisionsFor'>,
  { principal, input }: PlaceRequest,
): Placed | undefined {
  const decision = firstDecision(keys, principal, 'PLACE', placeInputSchema, input);
  return decision && { decision };
}

@Resolver()
export class PlacementResolver {
  constructor(
    private readonly runtime: Runtime,
    private readonly database: Database,
    private readonly directory: ClusterDirectory,
    private readonly poller: Poller,
    private readonly selection: ClusterSelection,
    private readonly presenter: DecisionPresenter,
    private readonly quotas: TotalQuotas,
  ) {}

  @Mutation('PLACER', { forTenants: true })
  place(principal: Principal, { input }: MutationPlaceArgs, { checkCost }: RequestContext) {
    return this.#present(parseRequest(principal, input, true), checkCost);
  }

  @Query('AUDITOR', { forTenants: true })
  preview(principal: Principal, { input }: QueryPreviewArgs, { checkCost }: RequestContext) {
    return this.#present(parseRequest(principal, input, false), checkCost);
  }

  /** A tenant sees one candidate, so its cost does not depend on the cluster. */
  async #nodeCountFor({ principal, input: { clusterId } }: PlaceRequest): Promise<number> {
    if (clusterId === undefined || principal.tenant !== null) return 1;
    const { writer } = await this.directory.require(principal, clusterId);
    return writer.submit((transaction) => transaction.context().state.index.nodeCount);
  }

  async #present(asked: PlaceRequest, checkCost: CostCheck | undefined) {
    const { principal } = asked;
    if (checkCost) checkCost(await this.#nodeCountFor(asked));
    return this.presenter.present(
      principal,
      await this.#answer(asked).catch(redactError(principal)),
    );
  }

  async #answer(asked: PlaceRequest): Promise<Placed> {
    const { clusterId, workloads } = asked.input;
    const oversize = oversizeOf(asked.input);
    if (oversize || clusterId === undefined) {
      // A retry is answered even if no cluster is usable now, or if an earlier release had no such limit.
      const first = await this.#stored(asked);
      if (first) return first;
      if (oversize) throw oversize;
      return this.#onBestCluster(asked);
    }
    const cluster = await this.directory.require(asked.principal, clusterId);
    await this.poller.firstPoll(clusterId);
    // The client may have stopped, resized or made it a moment ago, and the difference depends on that.
    if (workloads.some(({ existingId }) => existingId !== undefined)) {
      await this.poller.pollBriefly(
        clusterId,
        workloads.some(
          ({ allowMove, existingId, disks }) =>
            allowMove || (existingId !== undefined && disks.length > 0),
        ),
      );
    }
    return (await this.quotas.retrying(() => this.#on(cluster, asked)))!;
  }

  /** The decision that a request repeats, looked for without any lock. */
  async #stored(asked: PlaceRequest): Promise<Placed | undefined> {
    const key = asked.stores ? keyOf(asked.input) : undefined;
    const keyed = key ? await findKeyed(this.database.sql, [key]) : [];
    return repeated({ decisionsFor: () => keyed }, asked);
  }

  async #onBestCluster(asked: PlaceRequest): Promise<Placed> {
    let ranking = await this.selection.rank(asked);
    for (let rankings = 1; ;) {
      const { current } = ranking;
      try {
        const answer = await this.quotas.retrying(() => this.#on(current, asked, ranking));
        if (answer) return answer;
        ranking.drop();
      } catch (error) {
        if (!(error instanceof GroupTaken)) ranking.drop(error);
        else if (rankings++ < MAX_RANKINGS) ranking = await this.selection.rank(asked);
        else throw error;
      }
    }
  }

  /** Gives undefined if the request no longer fits here and the `ranking` has another cluster to try. */
  #on(
    cluster: Cluster,
    asked: PlaceRequest,
    ranking?: ClusterRanking,
  ): Promise<Placed | undefined> {
    const { principal, input, stores } = asked;
    const finish = stores ? storeAndHold : draft;
    return cluster.writer.submit(
      async (transaction) => {
        // The key is checked first, so that a retry is answered even if the snapshot or the plugin has gone since.
        const first = stores ? repeated(transaction, asked) : undefined;
        if (first) return first;

        const plugins = this.runtime.setup.registry.pluginsFor(
          'place',
          transaction.context().policy,
          input.strategy,
        );
        requireFresh(cluster, transaction, stores ? principal.name : undefined);
        const tenants = tenantsOf(transaction.context(input.tenant), input.workloads);
        const takes = stores && input.reserve;
        const totals = await this.quotas.inForce(transaction, cluster.id, tenants, takes);
        const { record, result } = await computePlacement(transaction, asked, plugins, totals);
        if (!ranking) return finish(transaction, asked, { record, result });
        const groups = groupsHere(transaction.context(input.tenant), input.workloads);
        const holds = takes && record.answer.outcome === 'DECIDED';
        const started = holds ? groupsToStart(input.workloads, groups) : [];
        if (!(await claimGroups(transaction.sql, input.tenant, started, ranking.otherIds)))
          throw new GroupTaken();
        const verdicts = ranking.accept(record.answer, groups);
        if (!verdicts) return undefined;
        const stored = { ...record, ...verdictsToStore(verdicts) };
        const placed = finish(transaction, asked, { record: stored, result });
        // The reply has every verdict, including those that are not stored.
        return {
          ...placed,
          decision: { ...placed.decision, otherClusters: inOrderOfId(verdicts) },
        };
      },
      stores ? keyOf(input) : undefined,
    );
  }
}
