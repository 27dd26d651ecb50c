import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import {
  clusterLoadOf,
  isOpen,
  isWanted,
  maintenanceHold,
  track,
  worstFirst,
  type Finding,
} from '@berth/engine';
import { BerthError } from '@berth/sdk';
import { Injectable } from '@nestjs/common';
import pLimit from 'p-limit';
import { describeError } from '../../platform/graphql/errors.js';
import { nextTurn } from '../../platform/pace.js';
import { Runtime } from '../../platform/runtime.js';
import { SingleFlight } from '../../platform/single-flight.js';
import { Sweep } from '../../platform/sweep.js';
import { Leases } from '../../store/leases/leases.js';
import { Database } from '../../store/postgres/database.js';
import { isOutage } from '../../store/postgres/sql.js';
import {
  deleteCheck,
  findCheck,
  lastCheckedAt,
  listChecks,
  lockCheck,
  saveCheck,
} from '../../store/repositories/checks.js';
import { raisePeaks } from '../../store/repositories/daily-figures.js';
import { raiseLoadSamples } from '../../store/repositories/load-samples.js';
import { isFromTheFuture } from '../../store/stored-time.js';
import { ClusterDirectory, isRemoved, type Cluster } from '../clusters/cluster-directory.js';
import { Poller } from '../clusters/poller.js';
import { Webhooks } from '../webhooks/webhooks.js';
import { failedPlans, stuckPlans } from './action-findings.js';
import { Assessor, type Assessed } from './assessor.js';
import {
  failedCheck,
  failingWebhook,
  lostHistory,
  pausedAutomation,
  plansAwaitingApproval,
  staleView,
} from './server-findings.js';

const SWEEP_MS = 10_000;
/** Replicas sweep at different moments, and each skips what another has just checked. */
const RECENT_MS = 7000;
/** More would only queue up before the plans that people wait for. */
const AT_ONCE = 4;
/** A check takes some milliseconds of the event loop, so with more clusters than these they take turns. */
const MOST_CHECKS = { inSweep: 100, forRequest: 20 };

/** Keeps each cluster's findings current, and announces those that open and close. */
@Injectable()
export class Checker {
  readonly #checks = new SingleFlight();
  readonly #swept = new SingleFlight();
  readonly #limit = pLimit(AT_ONCE);

  constructor(
    readonly runtime: Runtime,
    private readonly database: Database,
    private readonly directory: ClusterDirectory,
    private readonly poller: Poller,
    private readonly leases: Leases,
    private readonly assessor: Assessor,
    private readonly webhooks: Webhooks,
  ) {}

  /**
   * Resolves once the stored findings of each cluster are from a check that began after this call. Of many
   * clusters, it checks those that have never been, and a few that have changed. The sweep sees to the rest.
   */
  async refresh(clusters: readonly Cluster[]): Promise<void> {
    const chosen =
      clusters.length > MOST_CHECKS.forRequest ? await this.#mostInNeed(clusters) : clusters;
    await pLimit(AT_ONCE).map(chosen, (cluster) =>
      this.#checks.anew(() => this.#check(cluster, true), cluster.id),
    );
  }

  @Sweep(SWEEP_MS)
  async sweep(): Promise<void> {
    const putOff = (err: unknown) => this.runtime.log.debug({ err }, 'A check is put off');
    const clusters = await this.directory.all();
    const checks = await listChecks(this.database.sql);
    const ranks = new Map(checks.map(({ clusterId }, at) => [clusterId, at]));
    const rankOf = ({ id }: Cluster) => ranks.get(id) ?? -1;
    for (const cluster of clusters
      .toSorted((a, b) => rankOf(a) - rankOf(b))
      .slice(0, MOST_CHECKS.inSweep))
      this.#swept.start(cluster.id, () =>
        this.#limit(() => this.#checkIfDue(cluster)).catch(putOff),
      );
    const inUse = new Set(clusters.map(({ id }) => id));
    for (const { clusterId } of checks)
      if (!inUse.has(clusterId)) await this.#closeIfRemoved(clusterId);
  }

  /** Closes a removed cluster's findings at once, also those that would stay open for having come back. */
  async closeAll(clusterId: string): Promise<void> {
    await this.database.transaction(async (sql) => {
      const { findings } = await lockCheck(sql, clusterId);
      const closing = { clusterId, goneAt: this.runtime.clock() };
      for (const finding of findings.filter((one) => isOpen(one) && one.announced))
        await this.webhooks.announce(sql, clusterId, 'finding.closed', { ...finding, ...closing });
      await deleteCheck(sql, clusterId);
    });
  }

  async #mostInNeed(clusters: readonly Cluster[]): Promise<Cluster[]> {
    const unchecked = new Map(clusters.map((cluster) => [cluster.id, cluster]));
    const changed: Cluster[] = [];
    for (const { clusterId, hasChanged } of await listChecks(this.database.sql)) {
      const cluster = unchecked.get(clusterId);
      if (cluster && hasChanged) changed.push(cluster);
      unchecked.delete(clusterId);
    }
    return [...unchecked.values(), ...changed.slice(0, MOST_CHECKS.forRequest)];
  }

  /** During a rollout, another replica may still have the cluster, and then keeps its findings. */
  async #closeIfRemoved(clusterId: string): Promise<void> {
    const cluster = await this.directory.findToActOn(clusterId);
    if (cluster && isRemoved(cluster)) await this.closeAll(clusterId);
  }

  async #checkIfDue(cluster: Cluster): Promise<void> {
    const last = (await lastCheckedAt(this.database.sql, cluster.id)) ?? 0;
    if (Math.abs(this.runtime.clock() - last) < RECENT_MS) return;
    await this.leases.run('check', cluster.id, () =>
      this.#checks.join(() => this.#check(cluster, false), cluster.id),
    );
  }

  async #check(cluster: Cluster, isAsked: boolean): Promise<void> {
    if (isRemoved(cluster)) return this.#closeIfRemoved(cluster.id);
    await this.poller.firstPollIfPrompt(cluster.id);
    await nextTurn('checks');
    const began = this.runtime.clock();
    const last = await findCheck(this.database.sql, cluster.id);
    let assessed: Assessed | undefined;
    let found: Finding[];
    try {
      assessed = await this.assessor.assess(cluster, last, isAsked);
      found = [...(assessed?.assessment.findings ?? []), ...(await this.#serverFindings(cluster))];
    } catch (error) {
      const isBusy = error instanceof BerthError && error.code === 'OVERLOADED';
      if (isOutage(error) || isBusy || this.runtime.shutdown.hasBegun) throw error;
      // A check that failed has not seen anything mended, so what was open stays open.
      const { message } = describeError(error, this.runtime.log.child({ clusterId: cluster.id }));
      const failure = failedCheck(message);
      const standing = last?.findings.filter(({ key, goneAt }) => key !== failure.key && !goneAt);
      found = [...(standing ?? []), failure];
    }
    const wanted = found.filter(({ code }) => isWanted(cluster.policy, code));
    await this.#store(cluster.id, began, wanted, assessed);
  }

  /** It also notes the cluster's load, while it has the state at hand. */
  async #serverFindings(cluster: Cluster): Promise<Finding[]> {
    const { sql } = this.database;
    const { shown, sample, ...seen } = await cluster.writer.submit((transaction) => {
      const context = transaction.context();
      const { state, now: at } = context;
      const findings = [
        ...lostHistory(context),
        ...staleView(cluster, transaction.row, at),
        ...pausedAutomation(context),
      ];
      const isHeld = maintenanceHold(context) !== undefined;
      const { index, ledger } = state;
      // A snapshot counts for the time at which it was read, so an old one makes no history.
      const load = clusterLoadOf(state);
      const measured = load && { ...load, at: state.observedAt };
      const { maintenance } = ledger;
      return { index, now: at, maintenance, isHeld, shown: findings, sample: measured };
    });
    if (sample) await raiseLoadSamples(sql, cluster.id, sample);
    return [
      ...shown,
      ...(await failedPlans(sql, cluster.id, seen)),
      ...(await stuckPlans(sql, cluster.id, seen)),
      ...(await plansAwaitingApproval(sql, cluster)),
      ...(await this.webhooks.troubles(cluster.id)).map(failingWebhook),
    ];
  }

  /** A finding and its announcement are stored in one commit, so no crash loses or repeats either. */
  async #store(clusterId: string, began: number, found: Finding[], assessed?: Assessed) {
    const { log, clock } = this.runtime;
    const opened = await this.database.transaction(async (sql) => {
      const check = await lockCheck(sql, clusterId);
      const latest = Math.max(check.checkedAt?.getTime() ?? 0, check.assessment?.at ?? 0);
      const lead = (assessed?.assessment.at ?? began) - (check.assessment?.at ?? 0);
      // A check that began later, on another replica, may still have gone by an older state.
      const isOvertaken = lead < 0 || (lead === 0 && (check.checkedAt?.getTime() ?? 0) > began);
      if (isOvertaken && !isFromTheFuture(latest, clock())) return [];

      const changes = track(check.findings, found, clock(), randomUUID);
      // Fields that are undefined are lost in storing, so the comparison is of what would be stored.
      const findings = JSON.parse(
        JSON.stringify(changes.tracked.sort(worstFirst)),
      ) as typeof check.findings;
      await saveCheck(sql, clusterId, {
        checkedAt: new Date(began),
        ...(!isDeepStrictEqual(findings, check.findings) && { findings }),
        ...(assessed?.figures && { assessment: assessed.assessment }),
      });
      if (assessed?.figures) await raisePeaks(sql, clusterId, assessed.figures);
      for (const type of ['closed', 'opened'] as const)
        for (const finding of changes[type])
          await this.webhooks.announce(sql, clusterId, `finding.${type}`, {
            ...finding,
            clusterId,
          });
      return changes.opened;
    });
    for (const { code, severity, nodeId, message } of opened)
      log[severity === 'INFO' ? 'info' : 'warn'](
        { clusterId, code, severity, nodeId, problem: message },
        'A finding has opened',
      );
  }
}
