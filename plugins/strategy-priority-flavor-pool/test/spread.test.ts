import { Dice, scaleOutWith } from '@berth/testkit';
import { expect, test } from 'vitest';
import { priorityFlavorPool } from '../src/index.js';

const ZONES = ['a', 'b', 'c'];
const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));

function seededCluster(seed) {
  const dice = new Dice(seed);
  const nodes = times(dice.whole(0, 5), (at) => ({
    id: `n${at}`,
    zone: dice.pick(ZONES),
    cpuCores: dice.pick([4, 8, 16]),
    memoryMiB: 65_536,
  }));
  const shapes = times(dice.whole(1, 3), (at) => ({
    cpuCores: dice.pick([1, 1, 2, 3]),
    memoryMiB: 512,
    spread: dice
      .pick([['zone'], ['zone'], ['node'], ['zone', 'node'], []])
      .map((scope) => ({ group: `g${at}`, scope, maxSkew: dice.pick([1, 1, 2]) })),
    hostPorts: dice.chance(0.15) ? ['tcp/80'] : [],
  }));
  const isLimited = dice.chance(0.4);
  const flavors = ZONES.flatMap((zone) =>
    [4, 8].map((cpuCores) => ({
      id: `f${cpuCores}`,
      zone,
      cpuCores,
      memoryMiB: 16_384,
      ...(isLimited && { maxNodes: dice.whole(0, 2) }),
    })),
  );
  const inventory = {
    nodes,
    workloads: nodes.flatMap(({ id }) =>
      times(dice.whole(0, 3), (at) => ({
        ...dice.pick(shapes),
        hostPorts: [],
        id: `${id}-${at}`,
        nodeId: id,
      })),
    ),
    pools: [{ id: 'p', flavors }],
    pending: times(dice.whole(1, 24), (at) => ({ ...dice.pick(shapes), name: `p${at}` })),
  };
  return { inventory, isLimited };
}

/** The plain rule, on the cluster as it is once every order has been delivered. */
function admits(nodes, node, { cpuCores, spread, hostPorts }) {
  const used = node.work.reduce((sum, one) => sum + one.cpuCores, 0);
  if (used + cpuCores > node.cpuCores) return false;
  if (hostPorts.length > 0 && node.work.some((one) => one.hostPorts.length > 0)) return false;
  return spread.every(({ group, scope, maxSkew }) => {
    const countBeside = (own) =>
      nodes
        .filter((other) => (scope === 'node' ? other === own : other.zone === own.zone))
        .flatMap(({ work }) => work)
        .filter((one) => one.spread[0]?.group === group).length;
    return countBeside(node) + 1 - Math.min(...nodes.map(countBeside)) <= maxSkew;
  });
}

test('a scheduler can start each workload where a plan with spread and ports says, and no node is bought for nothing', async () => {
  const [unsound, short] = [[], []];
  for (let seed = 1; seed <= 150; seed++) {
    const { inventory, isLimited } = seededCluster(seed);
    const { orders, setAside, unhoused } = await scaleOutWith(priorityFlavorPool, {
      inventory,
      options: { searchSteps: 1000 },
    });
    const nodes = [
      ...inventory.nodes.map((node) => ({
        ...node,
        work: inventory.workloads.filter(({ nodeId }) => nodeId === node.id),
        names: setAside.filter(({ nodeId }) => nodeId === node.id).map(({ workload }) => workload),
      })),
      ...orders.flatMap(({ zone, flavorId, packing }) =>
        packing.map((names) => ({ zone, cpuCores: Number(flavorId.slice(1)), work: [], names })),
      ),
    ];
    let waiting = nodes.flatMap((node) =>
      node.names.map((name) => ({
        node,
        one: inventory.pending.find((each) => each.name === name),
      })),
    );
    expect(waiting.length + unhoused.length).toBe(inventory.pending.length);
    for (let before = Infinity; waiting.length < before;) {
      before = waiting.length;
      waiting = waiting.filter(
        ({ node, one }) => !(admits(nodes, node, one) && node.work.push(one)),
      );
    }
    if (waiting.length > 0 || nodes.some((node) => !node.id && node.work.length === 0))
      unsound.push(seed);
    if (!isLimited && unhoused.length > 0) short.push(seed);
  }
  expect({ unsound, short }).toEqual({ unsound: [], short: [] });
});

/** Scales out and starts what was housed, until nothing waits. Gives the number of nodes bought each time. */
async function growUntilHoused(count, each, waiting) {
  const size = { cpuCores: each, memoryMiB: 65_536 };
  const spread = ['zone', 'node'].map((scope) => ({ group: 'web', scope, honorTaints: false }));
  const shape = { cpuCores: 1, memoryMiB: 512, spread };
  const nodes = times(count, (at) => ({ id: `n${at}`, zone: ZONES[at % 3], ...size }));
  const workloads = nodes.flatMap(({ id }) =>
    times(each, (at) => ({ ...shape, id: `${id}-${at}`, nodeId: id })),
  );
  const pools = [{ id: 'p', flavors: ZONES.map((zone) => ({ id: 'f', zone, ...size })) }];
  let names = times(waiting, (at) => `p${at}`);
  const bought = [];
  while (names.length > 0 && bought.length < 5) {
    const pending = names.map((name) => ({ ...shape, name }));
    const { orders, setAside, unhoused } = await scaleOutWith(priorityFlavorPool, {
      inventory: { nodes, workloads, pools, pending },
      options: { searchSteps: 1000 },
    });
    for (const { workload, nodeId } of setAside) workloads.push({ ...shape, id: workload, nodeId });
    for (const { zone, packing } of orders) {
      for (const ids of packing) {
        const nodeId = `n${nodes.length}`;
        nodes.push({ id: nodeId, zone, ...size });
        workloads.push(...ids.map((id) => ({ ...shape, id, nodeId })));
      }
    }
    bought.push(orders.reduce((sum, order) => sum + order.count, 0));
    names = unhoused.map(({ workload }) => workload);
  }
  return bought;
}

test.each([
  [0, 8, 30, [6]],
  [9, 8, 100, [15]],
  // The first zone is a whole node ahead, and an empty node there would shut all the others.
  [10, 30, 300, [4, 15]],
])(
  'beside %i full nodes with %i each, %i that are spread by zone and by node are all housed, in steps of %j nodes',
  async (count, each, waiting, steps) => {
    expect(await growUntilHoused(count, each, waiting)).toEqual(steps);
  },
);
