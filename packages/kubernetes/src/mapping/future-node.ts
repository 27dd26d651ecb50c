// What a flavor's next node will look like. Its live nodes know better than any estimate.
import {
  describeTaint,
  labelOf,
  type FlavorInput,
  type Labels,
  type NodeInput,
  type PoolInput,
  type Taint,
} from '@berth/sdk';
import { HOSTNAME, NODE_NAME, OLD_REGION, OLD_ZONE, REGION, shortenKeys, ZONE } from './names.js';
import type { Sample } from './nodes.js';
import { fromSizes, isDevice, largest, type Resources } from './resources.js';
import { isStatusTaint, type Startup } from './startup.js';

const DEFAULT_MAX_PODS = 110;
/** No real label has this value, so a pod that names a host never matches. */
const PLACEHOLDER_HOSTNAME = '(new node)';
const ZONE_LABEL = /[/.]zone(-id)?$/;

const OLDER_SPELLINGS = {
  'beta.kubernetes.io/os': 'kubernetes.io/os',
  'beta.kubernetes.io/arch': 'kubernetes.io/arch',
  'beta.kubernetes.io/instance-type': 'node.kubernetes.io/instance-type',
  [OLD_ZONE]: ZONE,
};

export interface FlavorLayout extends FlavorInput {
  /** Taints that a new node is given and may lose. Each counts unless a ready node lacks it. */
  readonly presumedTaints?: readonly Taint[];
}

function sharedLabels(flavor: FlavorInput, [first, ...others]: readonly Sample[]): Labels {
  if (!first) return {};
  const shared = Object.entries(first.labels).filter(
    ([key, value]) =>
      key !== NODE_NAME &&
      value !== first.name &&
      // Nodes of a flavor without a zone share one only by chance.
      (flavor.zone !== undefined || !ZONE_LABEL.test(key)) &&
      others.every(({ labels }) => labelOf(labels, key) === value),
  );
  return Object.fromEntries(shared);
}

/**
 * Volumes go by the region, or by a CSI driver's own zone label, which no flavor states. Gives a function
 * that says what the cluster's ready nodes show of those for a zone.
 */
export function topologyLabels(nodes: readonly NodeInput[]): (zone: string | undefined) => Labels {
  const zoned = nodes.filter(({ zone, status }) => zone !== undefined && status === 'ready');
  const valuesOf = (key: string, some: readonly NodeInput[]) => [
    ...new Set(some.map(({ labels }) => labels?.[key])),
  ];
  const keys = Object.keys(zoned[0]?.labels ?? {}).filter(
    (key) => ZONE_LABEL.test(key) || key === REGION || key === OLD_REGION,
  );
  const spellings = keys.filter((key) => zoned.every(({ zone, labels }) => labels?.[key] === zone));
  return (zone) => {
    if (zone === undefined) return {};
    const neighbours = zoned.filter((node) => node.zone === zone);
    const entries = keys.flatMap((key) => {
      if (spellings.includes(key)) return [[key, zone] as const];
      const [value, ...others] = valuesOf(key, ZONE_LABEL.test(key) ? neighbours : zoned);
      return value === undefined || others.length > 0 ? [] : [[key, value] as const];
    });
    return Object.fromEntries(entries);
  };
}

export function futureLabels(
  pool: PoolInput,
  flavor: FlavorInput,
  live: readonly Sample[],
): Labels {
  const labels: Labels = {
    'kubernetes.io/os': 'linux',
    'kubernetes.io/arch': 'amd64',
    'node.kubernetes.io/instance-type': flavor.id,
    ...(flavor.zone && { [ZONE]: flavor.zone }),
    ...shortenKeys({ ...pool.labels, ...flavor.labels }),
    ...sharedLabels(flavor, live),
    [HOSTNAME]: PLACEHOLDER_HOSTNAME,
  };
  const older = Object.entries(OLDER_SPELLINGS).flatMap(([old, key]) =>
    labels[key] === undefined || live.length > 0 ? [] : [[old, labels[key]] as const],
  );
  return { ...Object.fromEntries(older), ...labels };
}

export function futureTaints(
  pool: PoolInput,
  { taints, presumedTaints = [] }: FlavorLayout,
  live: readonly Sample[],
  startup: Startup,
): Taint[] {
  const isShared = (taint: Taint) =>
    live.every((node) => node.taints.map(describeTaint).includes(describeTaint(taint)));
  const learnt = (live[0]?.taints ?? []).filter(
    (taint) => !isStatusTaint(taint, startup) && isShared(taint),
  );
  const known = taints ?? (pool.taints ? [] : learnt);
  const isKnown = ({ key, effect }: Taint) =>
    known.some((other) => other.key === key && other.effect === effect);
  return [...known, ...presumedTaints.filter((taint) => !isKnown(taint) && isShared(taint))];
}

/** The least of any live node, except for devices: one node's broken GPU is not the flavor's. */
export function futureAllocatable(flavor: FlavorInput, live: readonly Sample[]): Resources {
  if (live.length === 0) {
    const { cpuCores, memoryMiB, extra = {}, maxWorkloads = DEFAULT_MAX_PODS } = flavor;
    return fromSizes({ cpuCores, memoryMiB, extra }, maxWorkloads);
  }
  const result = largest(live.map(({ allocatable }) => allocatable));
  for (const { allocatable } of live) {
    for (const [name, amount] of result) {
      const own = allocatable.get(name) ?? 0n;
      if (!isDevice(name) && own < amount) result.set(name, own);
    }
  }
  return result;
}
