// What a new node of each flavor has left for work, once its system jobs run.
import { groupBy } from '@berth/connector-kit';
import { matchesAffinity, unmetLabel, type FlavorInput, type Labels } from '@berth/sdk';
import type { Job, TaskGroup } from '../api/jobs.js';
import { isUp, type KnownNode, type NodeRow } from '../api/nodes.js';
import type { NodeFlavor } from '../api/pool-options.js';
import { newNodeOf } from './new-node.js';
import { placementOf, type Placement } from './placement.js';
import type { HostPorts } from './ports.js';
import type { Recognition } from './recognition.js';
import type { Requirements } from './requirements.js';
import { DISK, sizeOfGroup } from './resources.js';
import { asLine } from './text.js';

/** Nomad has no limit unless the agent sets one, and a flavor must have a figure. */
const MANY_ALLOCATIONS = 10_000;

type Size = 'cpuMhz' | 'memoryMiB' | 'diskMiB';

export interface Offer {
  readonly flavor: NodeFlavor;
  readonly node: KnownNode;
  /** The nodes that are up and of this flavor, in any zone. */
  readonly examples: readonly KnownNode[];
}

export interface SystemGroup {
  readonly group: TaskGroup;
  readonly placement: Placement;
}

const newestOf = (nodes: readonly KnownNode[] | undefined) =>
  nodes?.length ? nodes.reduce((a, b) => (a.CreateIndex > b.CreateIndex ? a : b)) : undefined;

export function offersOf(
  flavors: readonly NodeFlavor[],
  nodes: readonly KnownNode[],
  recognised: Recognition['flavors'],
): Offer[] {
  const known = nodes.filter((node) => isUp(node) && node.detail);
  const byPool = groupBy(known, (node) => recognised.get(node.ID)?.poolId);
  return flavors.map((flavor, position) => {
    const inPool = byPool.get(flavor.poolId);
    const examples = inPool?.filter((node) => recognised.get(node.ID)!.id === flavor.id) ?? [];
    const model = newestOf(examples) ?? newestOf(inPool) ?? newestOf(known);
    return { flavor, node: newNodeOf(flavor, `unknown-${position}`, model), examples };
  });
}

export function systemGroupsIn(
  jobs: ReadonlyMap<string, Job>,
  requirements: Requirements,
): SystemGroup[] {
  return [...jobs]
    .filter(([, job]) => job.Type === 'system' && !job.Stop)
    .flatMap(([key, job]) =>
      job.TaskGroups.filter(({ Count }) => Count > 0).map((group) => ({
        group,
        placement: placementOf(key, job, group, requirements),
      })),
    );
}

/** A constraint that Berth cannot test is taken to hold, which errs toward less room. */
const runsOn = (labels: Labels, { nodeSelector = {}, nodeAffinity = [] }: Placement) =>
  !unmetLabel(Object.entries(nodeSelector), labels) && matchesAffinity(nodeAffinity, labels);

function usable({ NodeResources: total, ReservedResources: reserved }: NodeRow) {
  return {
    cpuMhz: (total?.Cpu?.CpuShares ?? 0) - (reserved?.Cpu?.CpuShares ?? 0),
    memoryMiB: (total?.Memory?.MemoryMB ?? 0) - (reserved?.Memory?.MemoryMB ?? 0),
    diskMiB: (total?.Disk?.DiskMB ?? 0) - (reserved?.Disk?.DiskMB ?? 0),
  };
}

/** If all its nodes have less than the configuration says, the next will too. */
function roomOn({ flavor, node, examples }: Offer, size: Size): number {
  const declared = usable(node)[size];
  const seen = examples.reduce((most, one) => Math.max(most, usable(one)[size]), 0);
  if (seen === 0) return declared;
  return flavor[size] === undefined ? seen : Math.min(declared, seen);
}

/** Call it once `requirements` has been asked about every job, since that decides the labels. */
export function toFlavor(
  offer: Offer,
  systemGroups: readonly SystemGroup[],
  requirements: Requirements,
  ports: HostPorts,
  mhzPerCore: number,
): FlavorInput {
  const { id, zone, price, priority, maxNodes, cpuMhz, memoryMiB, maxAllocs, meta } = offer.flavor;
  const labels = requirements.labelsFor(offer.node);
  const system = systemGroups.filter(({ placement }) => runsOn(labels, placement));
  const shares = system.map(({ group }) => sizeOfGroup(group, mhzPerCore));
  const left = (size: Size) => shares.reduce((rest, one) => rest - one[size], roomOn(offer, size));
  const takenPorts = system.flatMap(({ group }) => ports.ofGroup(group) ?? []);
  const slots = (maxAllocs ?? MANY_ALLOCATIONS) - system.length;
  const isFull = Math.min(left('cpuMhz'), left('memoryMiB'), slots) <= 0;
  const metaLabels = Object.entries(meta).map(([key, value]) => [asLine(`meta.${key}`), value]);
  return {
    id,
    zone,
    price,
    priority,
    maxNodes,
    machine: { cpuCores: cpuMhz / mhzPerCore, memoryMiB },
    cpuCores: Math.max(1, left('cpuMhz')) / mhzPerCore,
    memoryMiB: Math.max(1, left('memoryMiB')),
    maxWorkloads: Math.max(0, slots),
    extra: { [DISK]: Math.max(0, left('diskMiB')) },
    reservedPorts: [...new Set([...(ports.reservedOn(offer.node) ?? []), ...takenPorts])],
    // An order passes these on to the client, which starts the agent with them.
    labels: { ...(Object.fromEntries(metaLabels) as Labels), ...labels },
    ...(isFull && { unavailable: 'its system jobs would fill it' }),
  };
}
