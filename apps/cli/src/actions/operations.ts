// The server's operations on a stored plan. Each is safe to repeat.
import { PUSH_CONNECTOR } from '@berth/host';
import type { Client } from '../client/client.js';
import { MIGRATIONS_FIELD, PLAN_FIELDS, type StoredPlan } from '../plan/plan.js';

const onPlan = (fields: string) => `{ ... on MigrationDecision { ${fields} } }`;

async function readPlan<Part extends object>(
  client: Client,
  id: string,
  fields: string,
): Promise<Part> {
  const query = `query ($id: ID!) { decision(id: $id) ${onPlan(fields)} }`;
  const found = await client.request<Part | null>(query, { id });
  if (found === null) throw new Error(`There is no decision "${id}" that this token may see.`);
  if (Object.keys(found).length === 0) {
    throw new Error(`Decision ${id} is not a rebalance or an evacuation.`);
  }
  return found;
}

export function findPlan(client: Client, id: string): Promise<StoredPlan> {
  return readPlan(client, id, PLAN_FIELDS);
}

/** Only a plan's actions change. */
export async function refreshPlan(client: Client, plan: StoredPlan): Promise<StoredPlan> {
  const fresh = await readPlan<Pick<StoredPlan, 'migrations'>>(client, plan.id, MIGRATIONS_FIELD);
  return { ...plan, ...fresh };
}

export function changePlan(
  client: Client,
  change: 'execute' | 'cancel',
  id: string,
): Promise<StoredPlan> {
  const mutation = `mutation ($id: ID!) { ${change}(decisionId: $id) ${onPlan(PLAN_FIELDS)} }`;
  return client.request(mutation, { id });
}

export async function isPushed(client: Client, id: string): Promise<boolean> {
  const query = 'query ($id: ID!) { cluster(id: $id) { connector } }';
  const cluster = await client.request<{ connector: string } | null>(query, { id });
  return cluster?.connector === PUSH_CONNECTOR;
}
