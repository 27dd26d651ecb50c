import type { Seed } from '@berth/engine';
import { messageOf } from '@berth/sdk';
import { Injectable } from '@nestjs/common';
import pLimit from 'p-limit';
import { Runtime } from '../../platform/runtime.js';
import type { Cluster } from '../clusters/cluster-directory.js';
import type { PlanTask } from '../planner/plan-task.js';
import { Planner } from '../planner/planner.js';

/** Over the time between two rounds. */
const CALLS_PER_SECOND = 5;
const MAX_CALLS = 300;
const PARALLEL_CALLS = 2;
/** The round's snapshot ages meanwhile. */
const LIMIT_MS = 10_000;
/** A backend that is in trouble is left alone until the next round. */
const MAX_FAILURES = 5;

/** Asks a backend for its workloads' past, some in each round. No poll waits for it. */
@Injectable()
export class Seeder {
  constructor(
    private readonly runtime: Runtime,
    private readonly planner: Planner,
  ) {}

  /** Undefined when the backend keeps no history, or the schedule wants none. */
  async seedsFor(
    { id: clusterId, backend, policy }: Cluster,
    task: PlanTask,
    memory: Uint8Array | null,
  ): Promise<Seed[] | undefined> {
    const { usage, schedule } = policy.rebalance;
    if (!backend?.hasHistory || !schedule.busyHours || usage !== 'measured') return undefined;
    const limit = Math.min(MAX_CALLS, Math.ceil(CALLS_PER_SECOND * schedule.intervalSeconds));
    const wanted = await this.planner.unseeded({ ...task, memory, limit });

    const [seeds, problems]: [Seed[], string[]] = [[], []];
    const deadline = AbortSignal.timeout(LIMIT_MS);
    await pLimit(PARALLEL_CALLS).map(wanted, async (workload, at) => {
      if (deadline.aborted || problems.length >= MAX_FAILURES) return;
      try {
        seeds.push({ workloadId: workload.id, samples: await backend.history(workload, deadline) });
      } catch (error) {
        // A call that the deadline cut short has failed only if it had all of the time.
        if (deadline.aborted && at >= PARALLEL_CALLS) return;
        seeds.push({ workloadId: workload.id });
        problems.push(messageOf(error));
      }
    });
    const [problem] = problems;
    if (problem !== undefined && !this.runtime.shutdown.hasBegun)
      this.runtime.log.warn({ clusterId, problem }, "A workload's history could not be read");
    return seeds;
  }
}
