// Small, crowded clusters with whole sizes, so that limits are often met exactly.
import fc from 'fast-check';

const upTo = (max, min = 0) => fc.integer({ min, max });
const oneOf = (...values) => fc.constantFrom(...values);
const sometimes = (usual, rare, odds = 4) =>
  fc.oneof({ weight: odds, arbitrary: fc.constant(usual) }, { weight: 1, arbitrary: rare });
const listOf = (item, maxLength, minLength = 0) => fc.array(item, { minLength, maxLength });

const NODE_IDS = ['a', 'B', 'n10', 'n2'];

export const tenant = sometimes(undefined, oneOf('t'), 3);

const ruleFor = (group, mode) =>
  fc.record({
    group: oneOf(group),
    mode: oneOf(mode),
    scope: oneOf('node', 'zone'),
    strict: oneOf(true, true, false),
  });

const apartRules = sometimes([], fc.tuple(ruleFor('g', 'apart')), 1);
const softRules = sometimes(
  [],
  fc
    .tuple(ruleFor('s1', 'together'), ruleFor('s2', 'together'))
    .map((rules) => rules.map((rule) => ({ ...rule, strict: false }))),
  2,
);
const togetherRules = sometimes([], fc.tuple(ruleFor('h', 'together')), 2);
const rulesFrom = (...lists) => fc.tuple(...lists).map((rules) => rules.flat());

const sizes = {
  cpuCores: upTo(5, 1),
  memoryMiB: upTo(7, 1),
  extra: fc.record({ gpu: sometimes(0, upTo(2, 1)) }),
};

const rackTerm = fc.record({
  matchExpressions: fc.tuple(
    fc.record({
      key: oneOf('rack'),
      operator: oneOf('In', 'NotIn'),
      values: oneOf(['r1'], ['r2']),
    }),
  ),
});

export const workload = fc.record({
  ...sizes,
  disks: sometimes(
    [],
    listOf(
      fc.record({ sizeGiB: upTo(6, 1), storage: sometimes(undefined, oneOf('lvm', 'ceph')) }),
      2,
      1,
    ),
    1,
  ),
  template: sometimes(undefined, oneOf('debian'), 8),
  nodeSelector: sometimes({}, oneOf({ rack: 'r1' }), 8),
  nodeAffinity: sometimes([], listOf(rackTerm, 2, 1), 8),
  tolerations: sometimes([], oneOf([{ key: 'special', operator: 'Exists' }])),
  affinity: rulesFrom(apartRules, togetherRules, softRules),
});

export const batchOf = (maxLength, minLength = 1) =>
  listOf(workload, maxLength, minLength).map((workloads) =>
    workloads.map((one, position) => ({ ...one, name: `w${position}` })),
  );

const node = fc.record({
  status: sometimes('ready', oneOf('cordoned', 'draining', 'offline'), 10),
  cpuCores: oneOf(4, 8, 8),
  memoryMiB: oneOf(12, 16, 24),
  usedCpuCores: upTo(4),
  usedMemoryMiB: fc.option(upTo(10), { freq: 20 }),
  extra: fc.record({ gpu: upTo(3) }),
  zone: oneOf('z1', 'z2', undefined),
  labels: oneOf({ rack: 'r1' }, { rack: 'r1' }, { rack: 'r2' }, {}),
  taints: sometimes(
    [],
    fc.tuple(fc.record({ key: oneOf('special'), effect: oneOf('NoSchedule', 'PreferNoSchedule') })),
  ),
});

function inventoryOn(ids) {
  const room = { totalGiB: oneOf(10, 16), usedGiB: upTo(6) };
  const someNodes = fc.subarray(ids, { minLength: 1 });
  const storage = (id, nodeIds, shared) =>
    fc.tuple(fc.record({ id: oneOf(id), nodeIds, shared: oneOf(shared), ...room }));
  const storages = fc
    .tuple(
      sometimes([], storage('ceph', someNodes, true), 1),
      ...ids.map((id) =>
        fc.oneof(oneOf([]), storage('lvm', oneOf([id]), false), storage('lvm', oneOf([id]), false)),
      ),
    )
    .map((lists) => lists.flat());
  const guest = (...rules) =>
    fc.record({
      ...sizes,
      nodeId: oneOf(...ids),
      state: oneOf('running', 'running', 'pending', 'stopped', 'finished'),
      tenant,
      affinity: rulesFrom(...rules),
    });
  // One guest at most is kept together, so that no such group is split from the start.
  const guests = fc.tuple(guest(togetherRules), listOf(guest(apartRules, softRules), 4));
  return fc.record({
    nodes: fc.tuple(...ids.map((id) => node.map((fields) => ({ id, ...fields })))),
    storages,
    templates: fc.tuple(fc.record({ id: oneOf('debian'), nodeIds: someNodes })),
    workloads: guests.map((all) =>
      all.flat().map((one, position) => ({ ...one, id: `${position}` })),
    ),
  });
}

export const world = fc.record({
  inventory: upTo(NODE_IDS.length, 2).chain((count) => inventoryOn(NODE_IDS.slice(0, count))),
  policy: fc.record({
    overcommit: fc.record({
      cpu: sometimes(undefined, oneOf(1, 2)),
      memory: sometimes(undefined, oneOf(0.5, 1)),
    }),
    hostReserve: fc.record({ cpuCores: sometimes(0, oneOf(1)), memoryMiB: sometimes(0, oneOf(2)) }),
  }),
});

/** Resizes nodes and storages to hold the batch in one random arrangement, give or take a unit. */
function cutToFit({ world: { inventory }, batch, homes, slack }) {
  const homeOf = (position) => inventory.nodes[homes[position] % inventory.nodes.length].id;
  const on = (nodeId) => batch.filter((_, position) => homeOf(position) === nodeId);
  const total = (amounts) =>
    Math.max(
      1,
      amounts.reduce((sum, amount) => sum + amount, slack),
    );
  const sizeOfDisk = (disk) => (one) => one.disks[disk]?.sizeGiB ?? 0;
  const ids = inventory.nodes.map(({ id }) => id);

  const nodes = inventory.nodes.map((one) => ({
    ...one,
    status: 'ready',
    cpuCores: 8,
    memoryMiB: total(on(one.id).map(({ memoryMiB }) => memoryMiB)),
    usedMemoryMiB: 0,
    taints: [],
  }));
  const storages = [
    { id: 'ceph', nodeIds: ids, totalGiB: total(batch.map(sizeOfDisk(1))) },
    ...ids.map((id) => ({ id: 'lvm', nodeIds: [id], totalGiB: total(on(id).map(sizeOfDisk(0))) })),
  ].map((storage) => ({ ...storage, usedGiB: 0 }));
  // A load limit would steer the greedy choice, and leave the search little to do.
  const policy = { overcommit: {}, loadLimit: 'none', hostReserve: { cpuCores: 0, memoryMiB: 0 } };
  const workloads = inventory.workloads.map((one) => ({ ...one, state: 'stopped' }));
  return { world: { inventory: { ...inventory, nodes, storages, workloads }, policy }, batch };
}

/** Leaves a workload little but its sizes and its soft rules, so that packing decides. */
const undemanding = (one) => ({
  ...one,
  extra: { gpu: 0 },
  disks: one.disks.map(({ sizeGiB }) => ({ sizeGiB })),
  template: undefined,
  nodeSelector: {},
  nodeAffinity: [],
  affinity: one.affinity.filter(({ strict }) => !strict),
});

/** A batch that greedy placing is likely to miss. */
export const tightCase = fc
  .record({
    world,
    batch: batchOf(4, 3).map((batch) => batch.map(undemanding)),
    homes: listOf(upTo(11), 4, 4),
    slack: oneOf(0, 0, 1, 2, -1),
  })
  .map(cutToFit);

/** Checks a property on seeded cases. */
export const check = (arbitraries, numRuns, test) =>
  fc.assert(fc.asyncProperty(fc.record(arbitraries), test), { seed: 20_260_101, numRuns });

/** Also counts the labels that `test` returns, to show that the cases were not all of one kind. */
export async function tally(arbitraries, numRuns, test) {
  const counts = {};
  await check(arbitraries, numRuns, async (given) => {
    const label = await test(given);
    counts[label] = (counts[label] ?? 0) + 1;
  });
  return counts;
}
