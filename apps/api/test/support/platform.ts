// The calls of a cloud platform, on any client.
import { expect } from 'vitest';
import { DECISION, reservationOf } from './client.js';

export const placeAnywhere = (client, clusterSelector, workloads, more = {}) =>
  client.send(
    `mutation ($input: PlaceInput!) { place(input: $input) { ${DECISION} otherClusters { clusterId code message } } }`,
    { input: { clusterSelector, workloads, ...more } },
  );

export const putLabelled = (client, clusterId, labels, inventory) =>
  client.send(
    'mutation ($clusterId: ID!, $inventory: JSON!, $labels: Labels) { putInventory(clusterId: $clusterId, inventory: $inventory, labels: $labels) { labels } }',
    { clusterId, inventory, labels },
  );

export const forget = (client, workloadId, more = {}) =>
  client.send(
    'mutation ($workloadId: ID!, $name: String) { forgetWorkload(clusterId: "c", workloadId: $workloadId, name: $name) }',
    { workloadId, ...more },
  );

export const ledgerOf = (client, more = {}) =>
  client.send(
    'query ($tenant: ID) { ledger(clusterId: "c", tenant: $tenant) { workload workloadId tenant memoryMiB reservation { status } } }',
    more,
  );

export const configureNode = (client, nodeId, settings = {}) =>
  client.send(
    `mutation ($nodeId: ID!, $labels: Labels, $taints: [TaintInput!], $zone: String) {
      configureNode(clusterId: "c", nodeId: $nodeId, labels: $labels, taints: $taints, zone: $zone) { id } }`,
    { nodeId, ...settings },
  );

/** Places on the cluster `c` and confirms. */
export async function create(client, workload, workloadId, more = {}) {
  const decision = await client.place('c', [workload], more);
  await client.confirm(reservationOf(decision).id, workloadId);
  return decision;
}

export const tokenFor = async (api, input) =>
  (await api.createToken({ name: input.tenant ?? 'limited', role: 'PLACER', ...input })).secret;

export async function expectIntactHistory(api) {
  const { intact, logs } = await api.verify();
  expect({ intact, problems: logs.flatMap(({ problems }) => problems) }).toEqual({
    intact: true,
    problems: [],
  });
}
