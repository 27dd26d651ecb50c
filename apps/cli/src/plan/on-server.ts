import { policySchema, type Policy } from '@berth/engine';
import { loadRegistry } from '@berth/host';
import type { Client } from '../client/client.js';
import { blameFlags } from '../flags/blame.js';
import { PLAN_FIELDS, type StoredPlan } from './plan.js';
import { PLAN_FLAGS_BY_FIELD, planInputOf, type PlanFlags, type Question } from './question.js';

const MUTATIONS = {
  REBALANCE: `mutation ($input: RebalanceInput!) { rebalance(input: $input) { ${PLAN_FIELDS} } }`,
  EVACUATE: `mutation ($input: EvacuateInput!) { evacuate(input: $input) { ${PLAN_FIELDS} } }`,
};

/** Only a decision shows a cluster's policy, and a preview is the one that stores nothing. */
const POLICY = `query ($clusterId: ID!) {
  preview(input: { clusterId: $clusterId, workloads: [{ name: "policy", cpuCores: 1, memoryMiB: 1 }] }) {
    policy
  }
}`;

async function builtInStrategy(): Promise<string> {
  const registry = await loadRegistry({ specifiers: [], folder: process.cwd() });
  return registry.pluginsFor('migrate', policySchema.parse({})).strategy.name;
}

export function planOnServer(
  client: Client,
  clusterId: string,
  question: Question,
  flags: PlanFlags,
): Promise<StoredPlan> {
  const usualStrategy = async () => {
    const { policy } = await client.request<{ policy: Policy }>(POLICY, { clusterId });
    return policy.rebalance.strategy ?? builtInStrategy();
  };
  return blameFlags(PLAN_FLAGS_BY_FIELD, async () => {
    const input = await planInputOf(question, flags, clusterId, usualStrategy);
    return client.request<StoredPlan>(MUTATIONS[question.kind], { input });
  });
}
