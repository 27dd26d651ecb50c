import type { FilterVerdict, WorkloadSpec } from '@berth/sdk';
import { PluginFailure, type Choice, type Runner } from '../runner.js';
import type { Scene } from '../scene.js';
import type { Check } from './check.js';

export interface Filtering {
  readonly runner: Runner;
  readonly filters: readonly Choice[];
}

/** Asks the policy's filter plugins about a workload. */
export async function filterChecks(
  scene: Scene,
  { runner, filters }: Filtering,
  workload: WorkloadSpec,
): Promise<Check[]> {
  const checks: Check[] = [];
  for (const filter of filters) {
    const verdict: Partial<FilterVerdict> | undefined = await runner.filter(
      filter,
      scene,
      workload,
    );
    const { allowed, reason } = verdict ?? {};
    if (allowed?.length !== scene.state.index.nodeCount || typeof reason !== 'string') {
      throw new PluginFailure('filter', filter, 'did not return a reason and one entry per node');
    }
    checks.push({
      code: 'FILTERED',
      passes: (node) => Boolean(allowed[node]),
      problem: () => `is ruled out by the filter "${filter.name}": ${reason}`,
    });
  }
  return checks;
}
