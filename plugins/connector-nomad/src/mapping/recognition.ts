// Nomad does not say what a node was bought as, so its flavor is told by what it shows.
import { groupBy } from '@berth/connector-kit';
import { labelOf, type Labels } from '@berth/sdk';
import { hostVolumesOf, isUp, type KnownNode } from '../api/nodes.js';
import {
  describeFlavor,
  POOL_KEYS,
  poolFor,
  type NodeFlavor,
  type PoolOptions,
} from '../api/pool-options.js';
import { wasDrainedByBerth } from './drain-history.js';
import { labelsOf } from './nodes.js';
import { asLine, listed } from './text.js';

/** The kernel keeps some memory, and machines of one type differ in their clock rates. */
const TOLERANCE = 0.2;
const HOUR_MS = 3_600_000;
const MAX_WARNINGS = 10;

const sizesOf = ({ NodeResources: total }: KnownNode) => ({
  cpuMhz: total?.Cpu?.CpuShares ?? 0,
  memoryMiB: total?.Memory?.MemoryMB ?? 0,
});

const gapIn = (size: 'cpuMhz' | 'memoryMiB', node: KnownNode, flavor: NodeFlavor) =>
  Math.abs(sizesOf(node)[size] / flavor[size] - 1);

const unlike = (what: string, found: string | undefined, wanted: string) =>
  `its ${what} is ${found === undefined ? 'not set' : `"${asLine(found)}"`}, not "${wanted}"`;

function unequal(prefix: string, wanted: Labels, found: Labels): string[] {
  return Object.entries(wanted)
    .filter(([key, value]) => labelOf(found, key) !== value)
    .map(([key, value]) => unlike(prefix + key, labelOf(found, key), value));
}

/** Empty when the node is of this flavor. Drivers and volumes do not count, since they can fail for a while. */
function differences(node: KnownNode, flavor: NodeFlavor): string[] {
  const { zone, node_class } = flavor;
  return [
    ...unequal('', { datacenter: zone, ...(node_class && { node_class }) }, labelsOf(node)),
    ...unequal('attribute ', flavor.attributes, node.detail?.Attributes ?? {}),
    ...unequal('meta ', flavor.meta, node.detail?.Meta ?? {}),
    ...(['cpuMhz', 'memoryMiB'] as const)
      .filter((size) => gapIn(size, node, flavor) > TOLERANCE)
      .map((size) => `its ${size} is ${sizesOf(node)[size]}, not about ${flavor[size]}`),
  ];
}

/** The flavor with the fewest differences, then the one that says most of the node, then the closest in size. */
function nearest(node: KnownNode, flavors: readonly NodeFlavor[]) {
  const judged = flavors.map((flavor) => ({
    flavor,
    unmet: differences(node, flavor),
    detail: [
      flavor.node_class ?? [],
      Object.keys(flavor.attributes),
      Object.keys(flavor.meta),
    ].flat().length,
    gap: gapIn('cpuMhz', node, flavor) + gapIn('memoryMiB', node, flavor),
  }));
  return judged.sort(
    (a, b) => a.unmet.length - b.unmet.length || b.detail - a.detail || a.gap - b.gap,
  )[0];
}

function missingOn(node: KnownNode, { drivers, hostVolumes }: NodeFlavor): string[] {
  const volumes = new Set(hostVolumesOf(node).map(([name]) => name));
  return [
    ...drivers.filter((name) => !node.Drivers[name]?.Healthy).map((name) => `the driver ${name}`),
    ...hostVolumes.filter(({ name }) => !volumes.has(name)).map(({ name }) => `the volume ${name}`),
  ];
}

const hasJustJoined = ({ detail }: KnownNode, now: number) =>
  detail?.Events?.some(
    ({ Message, Timestamp }) =>
      Message === 'Node registered' && now - Date.parse(Timestamp ?? '') < HOUR_MS,
  );

/** Nomad lists a node for a day after its machine has gone, and it should not count toward `maxNodes` for so long. */
function isGone(node: KnownNode, now: number): boolean {
  const since = (node.detail?.StatusUpdatedAt ?? Infinity) * 1000;
  return node.Status === 'down' && (wasDrainedByBerth(node) || now - since > HOUR_MS);
}

export interface Recognition {
  /** By node id. */
  readonly flavors: ReadonlyMap<string, NodeFlavor>;
  /** The ids of the other nodes of the pools that have flavors. */
  readonly unmatched: ReadonlySet<string>;
  /** The ids of the nodes that have left a pool with flavors. */
  readonly gone: ReadonlySet<string>;
  readonly warnings: readonly string[];
}

export function recognise(
  nodes: readonly KnownNode[],
  pools: readonly PoolOptions[],
  allFlavors: readonly NodeFlavor[],
  now: number,
): Recognition {
  const byPool = groupBy(allFlavors, ({ poolId }) => poolId);
  const [flavors, gone] = [new Map<string, NodeFlavor>(), new Set<string>()];
  const unmatched = new Set<string>();
  const problems: { name: string; problem: string }[] = [];

  for (const node of allFlavors.length > 0 ? nodes : []) {
    const labels = labelsOf(node);
    const pool = poolFor(pools, labels);
    const match = pool && nearest(node, byPool.get(pool.id) ?? []);
    const warn = (problem: string) =>
      node.Status === 'ready' && node.detail && problems.push({ name: labels.node_name, problem });
    if (match && (match.unmet.length > 0 || !node.detail)) unmatched.add(node.ID);
    if (!match) {
      const keys = POOL_KEYS.map((key) => `${key} "${labels[key]}"`).join(', ');
      if (!pool && isUp(node) && hasJustJoined(node, now))
        warn(`has just joined, and is in none of the pools, with ${keys}`);
    } else if (isGone(node, now)) gone.add(node.ID);
    else if (match.unmet.length > 0)
      warn(
        `matches no flavor; the nearest is ${describeFlavor(match.flavor)}, but ${listed(match.unmet)}`,
      );
    else if (node.detail) {
      flavors.set(node.ID, match.flavor);
      const missing = missingOn(node, match.flavor);
      if (missing.length > 0)
        warn(`is ${describeFlavor(match.flavor)}, but lacks ${listed(missing)}`);
    }
  }

  const warnings = [...groupBy(problems, ({ problem }) => problem)].map(([problem, alike]) => {
    const names = listed(alike.map(({ name }) => name).sort());
    return `${alike.length > 1 ? 'each of the nodes' : 'the node'} ${names} ${problem}`;
  });
  const more = warnings.length - MAX_WARNINGS;
  const rest = more > 0 ? [`there are ${more} more warnings about nodes and their flavors`] : [];
  return {
    flavors,
    unmatched,
    gone,
    warnings: [...warnings.sort().slice(0, MAX_WARNINGS), ...rest],
  };
}
