// The entry point of the thread that runs backtests. It only reads history, and takes no lock.
import {
  Backtest,
  placeInputSchema,
  storedPolicy,
  type BacktestResult,
  type LedgerEvent,
  type Policy,
  type SnapshotIndex,
} from '@berth/engine';
import { loadStrategies } from '@berth/host';
import { parseInput } from '@berth/sdk';
import { workerData } from 'piscina';
import { acrossThreads } from '../../platform/threads.js';
import type { WorkerSettings } from '../../platform/worker-pool.js';
import type { PlaceRecord } from '../../store/decision-record.js';
import type { Backtest as StoredBacktest } from '../../store/entities/backtest.entity.js';
import { isLedgerEvent } from '../../store/events.js';
import { eventOf } from '../../store/log.js';
import { openPool, sqlOn } from '../../store/postgres/sql.js';
import { loadLedger } from '../../store/repositories/checkpoints.js';
import { readEntries } from '../../store/repositories/log-entries.js';
import { requirePolicy, loadPolicies } from '../../store/repositories/policies.js';
import { loadSnapshot } from '../../store/repositories/snapshots.js';

export interface BacktestTask {
  readonly backtest: StoredBacktest;
  /** Shared with the server: how many placements are done. */
  readonly done: Int32Array;
}

const settings = workerData as WorkerSettings;
const registry = await loadStrategies(settings.plugins);
const sql = sqlOn(openPool(settings.databaseUrl, 1));

type Step = { event: LedgerEvent } | { decision: PlaceRecord; at: number };

async function* stepsOf({
  clusterId,
  firstSequence,
  lastSequence,
}: StoredBacktest): AsyncGenerator<Step> {
  for await (const page of readEntries(sql, clusterId, firstSequence! - 1, lastSequence!)) {
    for (const entry of page) {
      const event = eventOf(entry);
      if (isLedgerEvent(event)) yield { event };
      else if (event.type === 'decision.made' && event.kind === 'PLACE')
        yield { decision: event, at: Date.parse(entry.at) };
    }
  }
}

async function run({ backtest, done }: BacktestTask): Promise<BacktestResult> {
  const { clusterId, firstSequence, strategy } = backtest;
  const test = new Backtest(await loadLedger(sql, clusterId, (firstSequence ?? 1) - 1));
  if (firstSequence === null) return test.result;

  const policies = new Map<string, Policy>();
  let snapshot: { hash: string; index: SnapshotIndex } | undefined;
  for await (const step of stepsOf(backtest)) {
    if ('event' in step) {
      test.record(step.event);
      continue;
    }
    const { request, policyHash, snapshotHash: hash, observedAt, tenant, answer } = step.decision;
    const { workloads, reserve } = parseInput(placeInputSchema, request);
    // A resize or a start leaves the strategy little choice, so its original holds are kept.
    if (workloads.some(({ existingId }) => existingId !== undefined))
      for (const held of step.decision.holds) test.record(held);
    else if (reserve) {
      if (snapshot?.hash !== hash)
        snapshot = { hash, index: await loadSnapshot(sql, clusterId, hash) };
      if (!policies.has(policyHash)) {
        const stored = requirePolicy(await loadPolicies(sql, [policyHash]), policyHash);
        policies.set(policyHash, storedPolicy(stored));
      }
      const policy = policies.get(policyHash)!;
      const past = {
        index: snapshot.index,
        observedAt,
        policy,
        now: step.at,
        tenant,
        workloads,
        answer,
        holds: step.decision.holds,
      };
      await test.place(past, registry.pluginsFor('place', policy, strategy.asked));
    }
    Atomics.add(done, 0, 1);
  }
  return test.result;
}

export default acrossThreads(run);
