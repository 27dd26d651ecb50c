import { isOpen, isWanted, startOfDay, type DailyFigures, type Finding } from '@berth/engine';
import type { Workload } from '@berth/sdk';
import { BerthError } from '@berth/sdk';
import { Injectable } from '@nestjs/common';
import { Runtime } from '../../platform/runtime.js';
import type { Assessment, Check } from '../../store/entities/check.entity.js';
import { Database } from '../../store/postgres/database.js';
import { readDailyFigures } from '../../store/repositories/daily-figures.js';
import { policyHashOf } from '../../store/repositories/policies.js';
import type { Cluster } from '../clusters/cluster-directory.js';
import { Poller } from '../clusters/poller.js';
import { pinState, Planner } from '../planner/planner.js';
import { failedCheck } from './server-findings.js';

/** After an assessment, a cluster rests this many times as long as it took, which bounds what placements lose to it. */
const REST_FACTOR = 40;
const REST_AFTER_DEADLINE_MS = 30 * 60_000;
/** A cluster of up to this many workloads is so quick to assess that a request never gets an older answer. */
const SMALL_CLUSTER = 2000;
/** How often the backend is asked for each workload's disks and devices, and how often while some have none. */
const SURVEY_MINUTES = { usually: 30, whileUnknown: 5 };

/** A survey takes less time than this. A workload that shows no disk for longer has none. */
const MAX_DOUBT_MS = 5 * 60_000;

const hasUnknownDisks = ({ state, disks }: Workload) => state === 'running' && disks.length === 0;

/**
 * A connector forgets a workload's disks and devices when either of them restarts, and the workload
 * then seems free to restart anywhere. So the last verdict on its node stands until they are read again.
 */
function withDoubted(
  findings: readonly Finding[],
  last: Assessment | undefined,
  unknown: readonly Workload[],
  now: number,
): Pick<Assessment, 'findings' | 'doubtedSince'> {
  const doubtedSince = last?.doubtedSince ?? now;
  if (!last || Math.abs(now - doubtedSince) >= MAX_DOUBT_MS) return { findings };
  const keys = new Set(findings.map(({ key }) => key));
  const nodeOf = new Map(unknown.map(({ id, nodeId }) => [id, nodeId]));
  const doubted = last.findings.filter(
    ({ key, code, nodeId, workloadIds }) =>
      code === 'NO_FAILOVER' &&
      !keys.has(key) &&
      workloadIds.some((id) => nodeOf.get(id) === nodeId),
  );
  return doubted.length === 0
    ? { findings }
    : { findings: [...findings, ...doubted], doubtedSince };
}

export interface Assessed {
  readonly assessment: Assessment;
  /** Given when the assessment is new. */
  readonly figures?: DailyFigures;
}

/** An assessment that ran out of time counts as one, so that the cluster rests and does not keep a thread from the plans. */
function afterDeadline(error: unknown, last: Assessment | undefined) {
  if (!(error instanceof BerthError) || error.code !== 'STRATEGY_FAILED') throw error;
  const failure = failedCheck('It took too long. A filter plugin may be slow.');
  const standing = last?.findings.filter(({ key }) => key !== failure.key) ?? [];
  const tookMs = REST_AFTER_DEADLINE_MS / REST_FACTOR;
  return { findings: [...standing, failure], forecasts: last?.forecasts ?? [], peaks: {}, tookMs };
}

/** Has a planning thread look at a cluster's state, unless the last assessment will do. */
@Injectable()
export class Assessor {
  readonly #surveyedAt = new Map<string, number>();

  constructor(
    private readonly runtime: Runtime,
    private readonly database: Database,
    private readonly poller: Poller,
    private readonly planner: Planner,
  ) {}

  /** A plain poll may not show disks or constraints, and without them every workload would seem free to restart anywhere. */
  async surveyIfDue(cluster: Cluster): Promise<void> {
    if (!cluster.backend?.surveys) return;
    const { workloads } = await cluster.writer.submit(
      (transaction) => transaction.context().state.snapshot,
    );
    if (!workloads.some(({ state }) => state === 'running')) return;
    const hasUnknown = workloads.some(hasUnknownDisks);
    const now = this.runtime.clock();
    const minutes = Math.abs(now - (this.#surveyedAt.get(cluster.id) ?? 0)) / 60_000;
    if (minutes < SURVEY_MINUTES[hasUnknown ? 'whileUnknown' : 'usually']) return;
    this.#surveyedAt.set(cluster.id, now);
    await this.poller.surveyBriefly(cluster.id);
  }

  /** Undefined for a cluster that has never been read. `isAsked` says that a client waits for it. */
  async assess(
    cluster: Cluster,
    check: Check | null,
    isAsked: boolean,
  ): Promise<Assessed | undefined> {
    if (isWanted(cluster.policy, 'NO_FAILOVER')) await this.surveyIfDue(cluster);
    const last = check?.assessment ?? undefined;
    const begun = await cluster.writer.submit(async (transaction) => {
      const { head, snapshotHash, observedAt } = transaction.row;
      const { state, policy, now } = transaction.context();
      if (snapshotHash === null || observedAt === null) return undefined;
      const basis = [
        snapshotHash,
        policyHashOf(policy),
        startOfDay(observedAt),
        startOfDay(now),
      ].join();
      if (last) {
        const isSame = last.basis === basis;
        const isResting = Math.abs(now - last.at) < last.tookMs * REST_FACTOR;
        const mustBeFresh =
          isAsked && (!isSame || state.snapshot.workloads.length <= SMALL_CLUSTER);
        if ((isSame && last.headHash === head.hash) || (isResting && !mustBeFresh))
          return undefined;
      }
      const unknown = cluster.backend?.surveys
        ? state.snapshot.workloads.filter(hasUnknownDisks)
        : [];
      return { basis, unknown, task: await pinState(transaction, cluster.id) };
    });
    if (!begun) return last && { assessment: last };

    const { basis, unknown, task } = begun;
    const open = new Map(
      check?.findings.filter(isOpen).map(({ key, severity }) => [key, severity]),
    );
    const days = await readDailyFigures(this.database.sql, cluster.id, startOfDay(task.now));
    const { peaks, ...found } = await this.planner
      .assess({ ...task, open, days })
      .catch((error: unknown) => afterDeadline(error, last));
    return {
      assessment: {
        ...found,
        ...withDoubted(found.findings, last, unknown, task.now),
        basis,
        headHash: task.head.hash,
        at: task.now,
      },
      // A snapshot counts for the day on which it was read, so an old one makes no history.
      figures: { day: startOfDay(task.observedAt!), peaks },
    };
  }
}
