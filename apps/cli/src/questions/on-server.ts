import { policySchema, QUESTIONS, type PlanKind, type Policy } from '@berth/engine';
import { loadRegistry, SECTIONS } from '@berth/host';
import type { Question as Method } from '@berth/sdk';
import { withFallbacks } from '../actions/operations.js';
import type { Client } from '../client/client.js';
import { inputOf, type DecisionFlags } from '../decide/flags.js';
import { KINDS, wholePlan } from '../plan/kinds.js';
import type { StoredPlan } from '../plan/plan.js';

/** Only a decision shows a cluster's policy, and a preview is the one that stores nothing. */
const POLICY = `query ($clusterId: ID!) {
  preview(input: { clusterId: $clusterId, workloads: [{ name: "policy", cpuCores: 1, memoryMiB: 1 }] }) {
    policy
  }
}`;

async function builtInStrategy(method: Method): Promise<string> {
  const registry = await loadRegistry({ specifiers: [], folder: process.cwd() });
  return registry.pluginsFor(method, policySchema.parse({})).strategy.name;
}

export async function planOnServer(
  client: Client,
  clusterId: string,
  asked: PlanKind,
  fields: object,
  flags: DecisionFlags,
): Promise<StoredPlan> {
  const [kind, { method }] = [KINDS[asked], QUESTIONS[asked]];
  const mutation = `mutation ($input: ${kind.input}!) { ${kind.mutation}(input: $input) { ${wholePlan(kind)} } }`;
  const usualStrategy = async () => {
    if (typeof method !== 'string') return method.name;
    const { policy } = await client.request<{ policy: Policy }>(POLICY, { clusterId });
    return policy[SECTIONS[method].section].strategy ?? builtInStrategy(method);
  };
  const input = await inputOf(flags, clusterId, fields, usualStrategy);
  return withFallbacks(client, await client.request<StoredPlan>(mutation, { input }));
}
