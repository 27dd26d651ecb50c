import { GiB, node, scaleOutWith } from '@berth/testkit';
import { priorityFlavorPool } from '../src/index.js';

export const flavor = (id, cpuCores = 4, gibibytes = 16, fields = {}) => ({
  id,
  cpuCores,
  memoryMiB: gibibytes * GiB,
  ...fields,
});

/** One flavor of 4 cores and 16 GiB in zones a, b and c, with what differs by zone. */
export const inZones = (id, byZone = {}) =>
  ['a', 'b', 'c'].map((zone) => flavor(id, 4, 16, { zone, ...byZone[zone] }));

export const pool = (id, flavors, fields = {}) => ({ id, flavors, ...fields });

export const pod = (name, cpuCores = 1, fields = {}) => ({
  name,
  cpuCores,
  memoryMiB: GiB,
  ...fields,
});

export const pods = (count, cpuCores = 1, fields = {}, prefix = 'pod') =>
  Array.from({ length: count }, (_, n) => pod(`${prefix}-${n}`, cpuCores, fields));

export const apart = (group, scope) => ({
  affinity: [{ group, mode: 'apart', scope, strict: true }],
});

export const boundTo = (zone) => ({ nodeSelector: { 'topology.kubernetes.io/zone': zone } });

/** Nodes that count in a zone's balance and have room for nothing. */
export const nodesIn = (zone, count) =>
  Array.from({ length: count }, (_, n) => node(`${zone}-${n}`, { zone, cpuCores: 0.1 }));

const label = ({ flavorId, zone }) => (zone ? `${flavorId}@${zone}` : flavorId);

/** The answer, with its node counts, codes and reasons by flavor. */
export async function decide(pools, pending, { nodes = [], ...given } = {}) {
  const inventory = { pools, pending, nodes };
  const answer = await scaleOutWith(priorityFlavorPool, { inventory, ...given });
  if (answer.outcome === 'STRATEGY_FAILED') throw new Error(answer.summary);
  const byFlavor = (list, field) => Object.fromEntries(list.map((e) => [label(e), e[field]]));
  const losers = answer.flavors.filter(({ code }) => code !== 'ORDERED');
  return {
    answer,
    bought: byFlavor(answer.orders, 'count'),
    packing: byFlavor(answer.orders, 'packing'),
    lost: byFlavor(losers, 'code'),
    why: byFlavor(answer.flavors, 'reason'),
    unhoused: answer.unhoused.map(({ workload }) => workload),
  };
}
