import type { FilterVerdict, WorkloadSpec } from '@berth/sdk';
import { printable } from '../format.js';
import { PluginFailure, readAnswer, type Choice, type Plugins } from '../runner.js';
import type { Context } from '../context.js';
import type { Check } from './check.js';

export type Filtering = Omit<Plugins, 'strategy'>;

/** A copy, so that the plugin cannot change it later. */
function verify(filter: Choice, verdict: Partial<FilterVerdict> | undefined, nodeCount: number) {
  const { allowed, reason } = verdict ?? {};
  if (typeof allowed !== 'object' || allowed?.length !== nodeCount || typeof reason !== 'string') {
    throw new PluginFailure('filter', filter, 'did not return a reason and one entry per node');
  }
  const mask = new Uint8Array(nodeCount);
  for (let node = 0; node < nodeCount; node++) mask[node] = allowed[node] ? 1 : 0;
  return { allowed: mask, reason: printable(reason) };
}

/** Asks the policy's filter plugins about a workload. */
export async function filterChecks(
  context: Context,
  { runner, filters }: Filtering,
  workload: WorkloadSpec,
): Promise<Check[]> {
  const checks: Check[] = [];
  for (const filter of filters) {
    const verdict = await runner.filter(filter, context, workload);
    const { allowed, reason } = readAnswer('filter', filter, () =>
      verify(filter, verdict, context.state.index.nodeCount),
    );
    checks.push({
      code: 'FILTERED',
      passes: (node) => allowed[node] === 1,
      problem: () => `is ruled out by the filter "${filter.name}": ${reason}`,
    });
  }
  return checks;
}
