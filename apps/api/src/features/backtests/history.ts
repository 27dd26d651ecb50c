// Reads a period of a cluster's past for a backtest. It takes no lock.
import { placeInputSchema, type HistoryEntry } from '@berth/engine';
import { parseInput } from '@berth/sdk';
import type { CommonRecord } from '../../store/decision-record.js';
import { isLedgerEvent } from '../../store/events.js';
import { eventOf } from '../../store/log.js';
import type { Sql } from '../../store/postgres/sql.js';
import { plansOf, type Period } from '../../store/repositories/backtests.js';
import { linesOf, loadLedger } from '../../store/repositories/checkpoints.js';
import { findDecisions } from '../../store/repositories/decisions.js';
import {
  HistoryGone,
  readEntries,
  readLedgerEvents,
} from '../../store/repositories/log-entries.js';
import { loadPolicies, requirePolicy } from '../../store/repositories/policies.js';
import { loadSnapshot } from '../../store/repositories/snapshots.js';

type Entries = AsyncGenerator<HistoryEntry>;

export class History {
  #last: Partial<CommonRecord> = {};

  constructor(
    private readonly sql: Sql,
    private readonly period: Period,
  ) {}

  async *entries(): Entries {
    if (this.period.total > 0)
      yield* this.period.kind === 'PLACE' ? this.#placements() : this.#plans();
  }

  async *#placements(): Entries {
    const { clusterId, firstSequence, lastSequence } = this.period;
    let sequence = firstSequence! - 1;
    yield* this.#ledgerAt(sequence);
    for await (const page of readEntries(this.sql, clusterId, sequence, lastSequence!))
      for (const entry of page) {
        if (entry.sequence !== ++sequence) throw new HistoryGone(clusterId, sequence);
        const event = eventOf(entry);
        if (isLedgerEvent(event)) yield { event };
        if (event.type !== 'decision.made' || event.kind !== 'PLACE') continue;

        const { request, observedAt, tenant, totalQuotas, answer, holds } = event;
        const { workloads, reserve } = parseInput(placeInputSchema, request);
        // A resize or a start leaves the strategy little choice, so its original holds are kept.
        if (!reserve || workloads.some(({ existingId }) => existingId !== undefined)) {
          yield* holds.map((held) => ({ event: held }));
          yield { skipped: true };
          continue;
        }
        yield* this.#inputsOf(event);
        yield {
          placement: {
            observedAt,
            now: Date.parse(entry.at),
            tenant,
            totalQuotas,
            workloads,
            answer,
            holds,
          },
        };
      }
    if (sequence !== lastSequence) throw new HistoryGone(clusterId, sequence + 1);
  }

  async *#plans(): Entries {
    const { sql, period } = this;
    const plans = await plansOf(sql, period);
    if (plans.length < period.total) throw new HistoryGone(period.clusterId, period.firstSequence!);
    let sequence = plans[0]!.basedOn;
    yield* this.#ledgerAt(sequence);
    for (const { id, basedOn } of plans) {
      for await (const page of readLedgerEvents(sql, period.clusterId, sequence, basedOn))
        yield* page.map((event) => ({ event }));
      sequence = basedOn;
      const [plan] = await findDecisions(sql, [id]);
      if (plan?.kind !== 'REBALANCE' && plan?.kind !== 'EVACUATE')
        throw new HistoryGone(period.clusterId, basedOn);
      const { kind, request, observedAt, plannedOn, answer } = plan;
      yield* this.#inputsOf(plan);
      yield { plan: { kind, request, observedAt, now: plannedOn.at, answer } };
    }
  }

  async *#ledgerAt(sequence: number): Entries {
    for (const ledger of linesOf(await loadLedger(this.sql, this.period.clusterId, sequence)))
      yield { ledger };
  }

  /** A decision's snapshot and policy, where they are not the last one's. */
  async *#inputsOf({ snapshotHash, policyHash }: CommonRecord): Entries {
    const { sql, period } = this;
    if (snapshotHash !== this.#last.snapshotHash)
      yield { snapshot: await loadSnapshot(sql, period.clusterId, snapshotHash) };
    if (policyHash !== this.#last.policyHash) {
      yield { policy: requirePolicy(await loadPolicies(sql, [policyHash]), policyHash) };
    }
    this.#last = { snapshotHash, policyHash };
  }
}
