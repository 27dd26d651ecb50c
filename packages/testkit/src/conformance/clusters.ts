// Loads, sizes and priorities all differ, so that an honest strategy has no tie to break by position.
import type { Inventory, NodeInput, WorkloadInput, WorkloadSpecInput } from '@berth/sdk';
import { flavor, GiB, localStorage, node, pool, storage, vm, workload } from '../builders.js';
import { Dice } from '../dice.js';

const ZONES = ['east', 'west'];
const POOLS = ['batch', 'general'];
const GPU = 'nvidia.com/gpu';

/** Each seed has one trait, in turn, so that a few seeds meet them all. */
const TRAITS = ['plain', 'storages', 'outage', 'overcommitted', 'rules', 'single'] as const;
type Trait = (typeof TRAITS)[number];

const times = <Item>(count: number, make: (at: number) => Item) =>
  Array.from({ length: count }, (_, at) => make(at));

function randomNode(dice: Dice, at: number, trait: Trait): NodeInput {
  return node(`node-${at + 1}`, {
    cpuCores: dice.pick([16, 24, 32, 64]),
    memoryMiB: dice.pick([64, 96, 128, 256]) * GiB,
    createIndex: dice.whole(0, 1000) * 10 + at,
    ...(trait !== 'plain' && {
      zone: dice.pick(ZONES),
      poolId: dice.pick(POOLS),
      labels: dice.chance(0.7) ? { tier: dice.pick(['gold', 'silver']), rack: `r${at % 3}` } : {},
      extra: dice.chance(0.3) ? { [GPU]: 2 } : {},
    }),
  });
}

function randomWorkloads(dice: Dice, host: NodeInput, count: number, trait: Trait) {
  return times(count, (at): WorkloadInput => {
    const share = (trait === 'overcommitted' ? 2.5 : 1) / 7;
    const cpuCores = Math.ceil(host.cpuCores! * share * dice.between(0.3, 0.9));
    const memoryMiB = Math.ceil(host.memoryMiB! * share * dice.between(0.3, 0.9));
    const isApart = trait === 'rules' && at === 0;
    return workload(`${host.id}-vm-${at + 1}`, host.id, {
      cpuCores,
      memoryMiB,
      usedCpuCores: cpuCores * dice.between(0.05, 0.7),
      usedMemoryMiB: memoryMiB * dice.between(0.2, 0.7),
      state: dice.chance(0.1) ? 'stopped' : 'running',
      pinned: dice.chance(0.1),
      system: trait === 'rules' && at === 1,
      disks: trait === 'storages' ? [{ sizeGiB: dice.whole(5, 20), storage: 'shared' }] : [],
      affinity: isApart ? [{ group: 'db', mode: 'apart', scope: 'node', strict: true }] : [],
    });
  });
}

function randomPools(dice: Dice) {
  return POOLS.map((id, poolAt) =>
    pool(id, {
      priority: dice.whole(0, 9) * 2 + poolAt,
      maxNodes: dice.chance(0.3) ? 10 : undefined,
      flavors: times(dice.whole(1, 3), (at) =>
        flavor(`${id}-${at + 1}`, {
          zone: dice.pick(ZONES),
          priority: dice.whole(0, 9) * 3 + at,
          cpuCores: dice.whole(16, 96),
          memoryMiB: dice.whole(64 * GiB, 384 * GiB),
          labels: { fresh: 'yes' },
        }),
      ),
    }),
  );
}

function randomSpec(dice: Dice, name: string, fields: Partial<WorkloadSpecInput>) {
  return vm(name, { cpuCores: dice.whole(1, 6), memoryMiB: dice.whole(GiB, 12 * GiB), ...fields });
}

/** The cluster that the conformance suites use for a seed, with workloads to place on it. */
export function variedCluster(seed: number): {
  inventory: Inventory;
  policy: unknown;
  workloads: WorkloadSpecInput[];
} {
  const dice = new Dice(seed);
  const trait = TRAITS[seed % TRAITS.length]!;
  const nodes = times(trait === 'single' ? 1 : dice.whole(3, 7), (at) =>
    randomNode(dice, at, trait),
  );
  // The first node is crowded, so that there is something to move, and the second is empty.
  const workloads = nodes.flatMap((host, at) =>
    randomWorkloads(dice, host, [6, 0][at] ?? dice.whole(1, 4), trait),
  );
  const storages = [
    storage('shared', { totalGiB: 4000 }),
    ...nodes.map(({ id }) => localStorage('local', id, { usedGiB: dice.between(0, 900) })),
  ];
  if (trait === 'outage') {
    nodes.push(
      node('node-0', { status: 'offline', cpuCores: null, memoryMiB: null }),
      node('node-2-cordoned', { status: 'cordoned' }),
      node('node-2-unknown', { usedCpuCores: null, usedMemoryMiB: null }),
    );
  }
  const disks = trait === 'storages' ? [{ sizeGiB: dice.whole(10, 200) }] : [];
  return {
    inventory: {
      nodes,
      workloads,
      storages: trait === 'storages' ? storages : [],
      pools: randomPools(dice),
      // No node has the label, so they need new ones.
      pending: times(dice.whole(1, 12), (at) =>
        randomSpec(dice, `pending-${at + 1}`, { nodeSelector: { fresh: 'yes' } }),
      ),
    },
    policy: trait === 'overcommitted' ? { overcommit: { cpu: 4, memory: 3 } } : {},
    workloads: times(3, (at) => randomSpec(dice, `new-${at + 1}`, { disks })),
  };
}
