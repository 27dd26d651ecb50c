// Whether an evacuation that has ended has left its nodes empty.
import type { Client } from '../client/client.js';
import { oneLine } from '../output.js';
import { isUnderWay, type Evacuation, type StoredPlan } from '../plan/plan.js';

const EVACUATION = `query ($id: ID!) { decision(id: $id) { ... on MigrationDecision { evacuation {
  empty remainingCount summary observedAt stale
  nodes { nodeId nodeName status workloadCount workloads { workloadId workloadName code reason } }
} } } }`;

/** Any other plan is returned as it is. */
export async function withEvacuation(client: Client, plan: StoredPlan): Promise<StoredPlan> {
  if (plan.kind !== 'EVACUATE' || isUnderWay(plan)) return plan;
  const found = await client.request<{ evacuation: Evacuation | null } | null>(EVACUATION, {
    id: plan.id,
  });
  return found?.evacuation ? { ...plan, evacuation: found.evacuation } : plan;
}

export function evacuationLines(plan: StoredPlan): string[] {
  if (plan.kind !== 'EVACUATE' || !plan.evacuation) return [];
  const { summary, stale, observedAt, nodes } = plan.evacuation;
  const latecomers = nodes.flatMap(({ nodeName, workloads }) =>
    workloads
      .filter(({ code }) => code === 'ARRIVED' || code === 'INCOMING')
      .map(({ workloadName, reason }) => `${workloadName} on ${nodeName}: ${reason}`),
  );
  return [
    summary,
    ...latecomers,
    ...(latecomers.length > 0 ? ['Evacuate again before you take a node down.'] : []),
    ...(stale ? [`That is by a stale snapshot, of ${observedAt}.`] : []),
  ].map(oneLine);
}
