import { describeTaint, type Labels, type NodeInput, type PoolInput, type Taint } from '@berth/sdk';
import { conditionOf, type NodeObject, type PodObject } from '../api/objects.js';
import { MAX_RULES, NODE_NAME, OLD_ZONE, shorten, shortenKeys, ZONE } from './names.js';
import { protectionOf } from './protection.js';
import { isDevice, resourcesOf, rounded, sizesOf, unitsOf, type Resources } from './resources.js';
import { createdAt, isStartupTaint, isYoung, type Startup } from './startup.js';
import { volumeProtection, type Volumes } from './volumes.js';

export interface Membership {
  readonly poolId: string;
  readonly flavorId: string;
  /** The flavor's zone, if it has one. */
  readonly zone?: string;
}

/** A node that has finished joining, and so shows what its flavor gives. */
export interface Sample {
  readonly name: string;
  readonly allocatable: Resources;
  readonly labels: Labels;
  readonly taints: readonly Taint[];
}

interface Member {
  readonly node: NodeObject;
  readonly member: Membership | undefined;
  /** Why its machine could not be deleted. */
  readonly kept?: string;
}

export const flavorKey = ({ poolId, flavorId, zone }: Membership) =>
  `${poolId}\n${flavorId}\n${zone ?? ''}`;

export const isReady = (node: NodeObject) => conditionOf(node, 'Ready')?.status === 'True';

export function sampleOf({ metadata, spec, status }: NodeObject): Sample {
  return {
    name: metadata.name,
    allocatable: rounded(resourcesOf(status?.allocatable)),
    labels: { ...shortenKeys(metadata.labels), [NODE_NAME]: metadata.name },
    taints: (spec?.taints ?? []).map(({ key, value = '', effect }) => ({
      key: shorten(key),
      value,
      effect: effect as Taint['effect'],
    })),
  };
}

/** By flavor, the devices that it declares or that all of its settled nodes have. */
function expectedDevices(members: readonly Member[], pools: readonly PoolInput[], now: Startup) {
  const expected = new Map<string, string[]>();
  for (const { node, member } of members) {
    if (!member || !isReady(node) || isYoung(node, now)) continue;
    const devices = Object.keys(sizesOf(sampleOf(node).allocatable).extra).filter(isDevice);
    const shared = expected.get(flavorKey(member))?.filter((name) => devices.includes(name));
    expected.set(flavorKey(member), shared ?? devices);
  }
  for (const { id: poolId, flavors = [] } of pools) {
    for (const { id: flavorId, zone, extra = {} } of flavors) {
      const key = flavorKey({ poolId, flavorId, zone });
      const declared = Object.keys(extra).filter((name) => isDevice(name) && extra[name]! > 0);
      expected.set(key, [...declared, ...(expected.get(key) ?? [])]);
    }
  }
  return expected;
}

function statusOf(
  node: NodeObject,
  taints: readonly Taint[],
  missingDevice: string | undefined,
  startup: Startup,
): Required<Pick<NodeInput, 'status'>> & Pick<NodeInput, 'statusReason'> {
  const young = isYoung(node, startup);
  if (!isReady(node) && !young) return { status: 'offline', statusReason: 'not Ready' };
  if (node.metadata.deletionTimestamp) return { status: 'draining', statusReason: 'being deleted' };
  if (node.spec?.unschedulable) return { status: 'cordoned' };
  if (!isReady(node)) return { status: 'joining', statusReason: 'not Ready yet' };
  if (taints.length > MAX_RULES) {
    return { status: 'cordoned', statusReason: `has more than ${MAX_RULES} taints` };
  }
  const taint = taints.find(
    (one) => one.effect !== 'PreferNoSchedule' && isStartupTaint(one, startup),
  );
  if (young && taint) {
    return { status: 'joining', statusReason: `still has the taint ${describeTaint(taint)}` };
  }
  if (young && missingDevice) {
    return { status: 'joining', statusReason: `does not list ${missingDevice} yet` };
  }
  return { status: 'ready' };
}

export function mapNodes(
  members: readonly Member[],
  pools: readonly PoolInput[],
  systemPods: ReadonlyMap<string | undefined, readonly PodObject[]>,
  volumes: Volumes,
  startup: Startup,
) {
  const devices = expectedDevices(members, pools, startup);
  const volumeOn = volumeProtection(volumes);
  const samples = new Map<string, Sample[]>();

  const nodes = members.map(({ node, member, kept }): NodeInput => {
    const sample = sampleOf(node);
    const { allocatable, labels, taints } = sample;
    const { cpuCores, memoryMiB, extra } = sizesOf(allocatable);
    const key = member && flavorKey(member);
    const missingDevice = key && devices.get(key)?.find((name) => !extra[name]);
    const state = statusOf(node, taints, missingDevice, startup);
    if (key && state.status === 'ready' && cpuCores > 0 && memoryMiB > 0) {
      if (!samples.has(key)) samples.set(key, []);
      samples.get(key)!.push(sample);
    }
    const protection =
      protectionOf(node, systemPods.get(sample.name) ?? [], startup.now) ??
      volumeOn(labels) ??
      kept;
    return {
      id: sample.name,
      statusReason: protection,
      ...state,
      cpuCores: cpuCores || null,
      memoryMiB: memoryMiB || null,
      extra,
      maxWorkloads: Math.min(unitsOf(allocatable, 'pods'), Number.MAX_SAFE_INTEGER),
      zone: member?.zone ?? (labels[ZONE] || labels[OLD_ZONE] || undefined),
      poolId: member?.poolId,
      flavorId: member?.flavorId,
      createIndex: Math.floor(createdAt(node) / 1000),
      protected: protection !== undefined,
      labels,
      taints: taints.slice(0, MAX_RULES),
    };
  });
  return { nodes, samples };
}
