import type { FilterVerdict } from '@berth/sdk';
import { printable } from '../text/format.js';
import { PluginFailure, readAnswer, type Choice, type Filtering } from '../plugins/runner.js';
import type { Context } from '../state/context.js';
import type { Check, Constraint } from './check.js';
import type { Demand } from './demand.js';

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

/** Asks the policy's filter plugins about each member. That is asynchronous, so it comes before the checks. */
export async function withFilters(
  context: Context,
  filtering: Filtering,
  demand: Demand,
  specs = demand.members.map(({ spec }) => spec),
): Promise<Demand> {
  if (filtering.filters.length === 0) return demand;
  const checks: Check[] = [];
  for (const spec of specs) {
    for (const filter of filtering.filters) {
      const verdict = await filtering.runner.filter(filter, context, spec);
      const { allowed, reason } = readAnswer('filter', filter, () =>
        verify(filter, verdict, context.state.index.nodeCount),
      );
      checks.push({
        code: 'FILTERED',
        // A node that a scale-out has yet to buy lies past the end, and no filter has judged it.
        passes: (node) => allowed[node] !== 0,
        problem: () => `is ruled out by the filter "${filter.name}": ${reason}`,
      });
    }
  }
  return { ...demand, filters: checks };
}

export const filters: Constraint = (_, demand) => demand.filters;
