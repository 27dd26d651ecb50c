// The default planner against an exact solver, on generated clusters with affinity, pinning and local disks.
import type { Inventory } from '@berth/sdk';
import { seededRandom } from './cluster.js';
import { scoreRebalances, type RebalanceCase } from './plans.js';
import { solve, type Item } from './solver.js';

const NODE_COUNTS = [4, 5, 6, 8, 10, 12];
const BUDGETS = [5, 10];
const SOLVER_SECONDS = 20;
const LOCAL_GIB = 600;
const STRICT = { scope: 'node', strict: true } as const;

type Workload = NonNullable<Inventory['workloads']>[number];

function generate(nodeCount: number, copiesDisks: boolean, seed: number) {
  const random = seededRandom(seed);
  const pick = (...choices: number[]) => choices[Math.floor(random() * choices.length)]!;
  const totals = Array.from(
    { length: nodeCount },
    () => [pick(32, 48, 64), pick(128, 192, 256), LOCAL_GIB] as const,
  );
  const rackOf = (node: number) => `r${node % 2}`;
  const [items, workloads]: [Item[], Workload[]] = [[], []];

  totals.forEach(([cores, gib], node) => {
    const left = {
      cpu: cores * (0.4 + 0.57 * random()),
      gib: gib * (0.45 + 0.52 * random()),
      disk: 0.85 * LOCAL_GIB,
    };
    const groupsHere = new Set<number>();
    for (let tries = 0; tries < 40; tries++) {
      const [roll, cpuCores] = [random(), pick(1, 2, 2, 4, 4, 8, 16)];
      const [usedCpuCores, memoryGiB, diskGiB] = [
        cpuCores * (0.1 + 0.9 * random()),
        cpuCores * pick(1, 2, 4),
        random() < 0.25 ? pick(20, 50, 100) : 0,
      ];
      // A tenth each are pinned, held to a rack and pairs that stay together, and a quarter are kept apart.
      const [pinned, racked, count] = [
        roll < 0.1,
        roll >= 0.1 && roll < 0.2,
        roll >= 0.2 && roll < 0.3 ? 2 : 1,
      ];
      const apart = roll >= 0.75 ? pick(0, 1, 2, 3) : undefined;
      const sizes = [count * usedCpuCores, count * memoryGiB, count * diskGiB] as const;
      if (
        sizes[0] > left.cpu ||
        sizes[1] > left.gib ||
        sizes[2] > left.disk ||
        groupsHere.has(apart ?? -1)
      )
        continue;
      [left.cpu, left.gib, left.disk] = [
        left.cpu - sizes[0],
        left.gib - sizes[1],
        left.disk - sizes[2],
      ];
      if (apart !== undefined) groupsHere.add(apart);

      const isStuck = pinned || (diskGiB > 0 && !copiesDisks);
      const targets = [...totals.keys()].filter(
        (to) => to !== node && !isStuck && (!racked || rackOf(to) === rackOf(node)),
      );
      items.push({ node, sizes, migrations: count, targets, apart });
      for (let nth = 0; nth < count; nth++) {
        workloads.push({
          id: `v${items.length}-${nth}`,
          nodeId: `n${node}`,
          cpuCores,
          usedCpuCores,
          memoryMiB: memoryGiB * 1024,
          pinned,
          nodeSelector: racked ? { rack: rackOf(node) } : {},
          disks: diskGiB > 0 ? [{ sizeGiB: diskGiB, storage: 'local' }] : [],
          affinity:
            count > 1
              ? [{ group: `pair${items.length}`, mode: 'together', ...STRICT }]
              : apart === undefined
                ? []
                : [{ group: `g${apart}`, mode: 'apart', ...STRICT }],
        });
      }
    }
  });

  const usedGiB = (node: number) =>
    items.reduce((sum, item) => sum + (item.node === node ? item.sizes[2] : 0), 0);
  const inventory = {
    nodes: totals.map(([cpuCores, gib], node) => ({
      id: `n${node}`,
      cpuCores,
      memoryMiB: gib * 1024,
      labels: { rack: rackOf(node) },
    })),
    storages: totals.map((_, node) => ({
      id: 'local',
      nodeIds: [`n${node}`],
      totalGiB: LOCAL_GIB,
      usedGiB: usedGiB(node),
    })),
    workloads,
  };
  return { totals, items, inventory };
}

export async function benchPlansWithRules(seed = 1): Promise<void> {
  const cases: RebalanceCase[] = [];
  let proven = 0;
  for (const [at, nodeCount] of NODE_COUNTS.entries()) {
    for (const maxMigrations of BUDGETS) {
      const localDisks = cases.length % 4 < 2;
      const { totals, items, inventory } = generate(
        nodeCount,
        localDisks,
        1000 * seed + 100 * at + maxMigrations,
      );
      const { peak, moved, isProven } = await solve(totals, items, maxMigrations, SOLVER_SECONDS);
      proven += Number(isProven);
      cases.push({
        name: `${nodeCount} nodes, ${maxMigrations} moves`,
        inventory,
        policy: { migration: { localDisks } },
        request: { maxMigrations },
        yardstick: peak,
        witnessGiB: moved.reduce((sum, { sizes }) => sum + sizes[1] + sizes[2], 0),
      });
    }
  }
  console.log(
    `The solver proved ${proven} of its ${cases.length} plans the best, in up to ${SOLVER_SECONDS} s each.`,
  );
  return scoreRebalances(cases);
}
