// The server's operations on a stored plan. Each is safe to repeat.
import type { Cluster, Maintenance } from '@berth/client';
import { PUSH_CONNECTOR } from '@berth/host';
import type { Client } from '../client/client.js';
import { ACTION_FIELDS, ANY_PLAN, KINDS, wholePlan } from '../plan/kinds.js';
import {
  actionsOf,
  fallbacksOf,
  type Progress,
  type ScaleOutPlan,
  type Stored,
  type StoredPlan,
} from '../plan/plan.js';

async function readPlan<Part extends object>(
  client: Client,
  id: string,
  fields: string,
): Promise<Part> {
  const query = `query ($id: ID!) { decision(id: $id) { ${fields} } }`;
  const found = await client.request<Part | null>(query, { id });
  if (found === null) throw new Error(`There is no decision "${id}" that this token may see.`);
  if (Object.keys(found).length === 0) {
    throw new Error(`Decision ${id} is a placement, which has no actions.`);
  }
  return found;
}

/** Adds the fallbacks that a scale-out's orders name and that it does not hold yet, and then theirs. */
export async function withFallbacks(client: Client, plan: StoredPlan): Promise<StoredPlan> {
  if (plan.kind !== 'SCALE_OUT') return plan;
  const chain: Stored<ScaleOutPlan>[] = [plan, ...fallbacksOf(plan)];
  for (const { orders } of chain) {
    for (const { fallbackId } of orders) {
      if (fallbackId === null || chain.some(({ id }) => id === fallbackId)) continue;
      chain.push(await readPlan(client, fallbackId, ANY_PLAN));
    }
  }
  return { ...plan, fallbacks: chain.slice(1) };
}

export async function findPlan(client: Client, id: string): Promise<StoredPlan> {
  return withFallbacks(client, await readPlan(client, id, ANY_PLAN));
}

/** Only the progress of a decision's actions changes, so the rest is not read again. */
async function refreshActions<Decision extends StoredPlan>(client: Client, decision: Decision) {
  const { type, lists } = KINDS[decision.kind];
  const fields = `... on ${type} { ${lists.map((list) => `${list} { ${ACTION_FIELDS[list].progress} }`).join(' ')} }`;
  const fresh = await readPlan<Record<string, Progress[]>>(client, decision.id, fields);
  const before = new Map(actionsOf(decision).map((action) => [action.id, action]));
  const merged = lists.map(
    (list) =>
      [
        list,
        fresh[list]!.map((progress) => ({ ...before.get(progress.id), ...progress })),
      ] as const,
  );
  return { ...decision, ...Object.fromEntries(merged) };
}

export async function refreshPlan(client: Client, plan: StoredPlan): Promise<StoredPlan> {
  // A maintenance gains moves as it goes on.
  if (plan.kind === 'MAINTAIN') return readPlan(client, plan.id, wholePlan(KINDS.MAINTAIN));
  const fresh = await refreshActions(client, plan);
  if (fresh.kind !== 'SCALE_OUT') return fresh;
  const fallbacks = await Promise.all(
    fallbacksOf(plan).map((fallback) => refreshActions(client, fallback)),
  );
  return withFallbacks(client, { ...fresh, fallbacks });
}

export async function changePlan(
  client: Client,
  change: 'execute' | 'cancel',
  id: string,
): Promise<StoredPlan> {
  const mutation = `mutation ($id: ID!) { ${change}(decisionId: $id) { ${ANY_PLAN} } }`;
  return withFallbacks(client, await client.request(mutation, { id }));
}

/** The cluster's latest maintenance. */
export async function findMaintenance(client: Client, id: string): Promise<Maintenance | null> {
  const query = `query ($id: ID!) { cluster(id: $id) { maintenance { decisionId status reason endedAt } } }`;
  const cluster = await client.request<Pick<Cluster, 'maintenance'> | null>(query, { id });
  return cluster?.maintenance ?? null;
}

export async function isPushed(client: Client, id: string): Promise<boolean> {
  const query = 'query ($id: ID!) { cluster(id: $id) { connector } }';
  const cluster = await client.request<{ connector: string } | null>(query, { id });
  return cluster?.connector === PUSH_CONNECTOR;
}
