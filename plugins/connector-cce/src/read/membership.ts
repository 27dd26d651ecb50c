import type { KubernetesNode, Membership } from '@berth/kubernetes';
import type { PoolInput } from '@berth/sdk';

export const POOL_LABEL = 'cce.cloud.com/cce-nodepool';
// Each with its older spelling.
export const INSTANCE_TYPE_LABELS = [
  'node.kubernetes.io/instance-type',
  'beta.kubernetes.io/instance-type',
];
export const ZONE_LABELS = [
  'topology.kubernetes.io/zone',
  'failure-domain.beta.kubernetes.io/zone',
];
export const REGION_LABELS = [
  'topology.kubernetes.io/region',
  'failure-domain.beta.kubernetes.io/region',
];

/** By the labels that CCE gives a node. One whose group has gone still counts toward its pool. */
export function membershipIn(pools: readonly PoolInput[]) {
  const poolsByName = new Map(pools.map((pool) => [pool.id, pool]));
  return ({ labels }: KubernetesNode): Membership | undefined => {
    const valueOf = (keys: readonly string[]) => keys.map((key) => labels[key]).find(Boolean);
    const pool = poolsByName.get(labels[POOL_LABEL] ?? '');
    if (!pool) return undefined;
    const flavorId = valueOf(INSTANCE_TYPE_LABELS) ?? 'unknown';
    const isAnywhere = pool.flavors?.some(({ id, zone }) => id === flavorId && zone === undefined);
    return { poolId: pool.id, flavorId, zone: isAnywhere ? undefined : valueOf(ZONE_LABELS) };
  };
}
