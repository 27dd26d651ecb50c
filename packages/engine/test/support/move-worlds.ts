// Crowded clusters whose guests can move, and the rules of a move, sharing no code with the engine.
import fc from 'fast-check';
import { keepsStrictRules } from './oracle.js';

const upTo = (max, min = 0) => fc.integer({ min, max });
const oneOf = (...values) => fc.constantFrom(...values);
const rule = (group, mode, scope = 'node') => [{ group, mode, scope, strict: true }];
const IDS = ['a', 'B', 'n10', 'n2'];

const node = (id) =>
  fc.record({
    id: oneOf(id),
    status: oneOf('ready', 'ready', 'ready', 'ready', 'ready', 'cordoned'),
    cpuCores: oneOf(4, 8),
    memoryMiB: oneOf(12, 16, 24),
    extra: fc.record({ gpu: upTo(2, 1) }),
    zone: oneOf('z1', 'z2'),
    labels: oneOf({ rack: 'r1' }, { rack: 'r1' }, {}),
    taints: oneOf([]),
  });

const guest = fc.record({
  nodeId: oneOf(...IDS, 'a'),
  state: oneOf('running', 'running', 'running', 'stopped'),
  cpuCores: upTo(5, 1),
  memoryMiB: upTo(9, 1),
  extra: fc.record({ gpu: oneOf(0, 0, 0, 1) }),
  disks: oneOf([], [], [{ sizeGiB: 4, storage: 'lvm' }]),
  pinned: oneOf(false, false, false, false, false, true),
  nodeSelector: oneOf({}, {}, {}, {}, { rack: 'r1' }),
  nodeAffinity: oneOf([]),
  tolerations: oneOf([]),
  affinity: oneOf(
    [],
    [],
    [],
    rule('g', 'apart'),
    rule('h', 'together'),
    rule('z', 'apart', 'zone'),
  ),
});

const LOCAL_GIB = 8;

/** Whether a node holds these workloads, and nothing else, within every limit. */
export function holds({ memoryMiB, extra }, workloads, ceiling = Infinity) {
  const sum = (among, amountOf) => among.reduce((total, one) => total + amountOf(one), 0);
  const running = workloads.filter(({ state }) => state !== 'stopped');
  return (
    sum(running, (one) => one.memoryMiB) <= memoryMiB &&
    sum(workloads, (one) => one.memoryMiB) <= memoryMiB * ceiling &&
    sum(running, (one) => one.extra.gpu) <= extra.gpu &&
    sum(workloads, (one) => one.disks[0]?.sizeGiB ?? 0) <= LOCAL_GIB
  );
}

export const moveWorld = fc
  .record({
    nodes: fc.tuple(...IDS.map(node)),
    guests: fc.array(guest, { minLength: 8, maxLength: 14 }),
    ceiling: oneOf(undefined, 1.25),
  })
  .map(({ nodes, guests, ceiling }) => {
    const workloads = [];
    for (const [position, one] of guests.entries()) {
      const here = workloads.filter(({ nodeId }) => nodeId === one.nodeId);
      if (
        holds(
          nodes.find(({ id }) => id === one.nodeId),
          [...here, one],
          ceiling,
        )
      )
        workloads.push({ ...one, id: `${position}` });
    }
    const storages = IDS.map((id) => ({ id: 'lvm', nodeIds: [id], totalGiB: LOCAL_GIB }));
    return {
      inventory: { nodes, workloads, storages },
      policy: {
        overcommit: { memory: ceiling },
        migration: { localDisks: true, cooldownSeconds: 0 },
      },
    };
  });

/** Whether `party` may go to a node. A split group may gather at any one of its members. */
export function isValidStep({ inventory, policy }, workloads, party, nodeId) {
  const target = inventory.nodes.find(({ id }) => id === nodeId);
  const arrivals = party.map((one) => ({ ...one, nodeId }));
  const others = workloads.filter((one) => !party.includes(one));
  const isPartner = (one) => one.affinity[0]?.mode === 'together';
  const isThere = (one) => one.nodeId === nodeId;
  const gathers = others.some((one) => isPartner(one) && isThere(one));
  const binding = others.filter((one) => !gathers || !isPartner(one) || isThere(one));
  const leavesPartner =
    party.some(isPartner) && others.some((one) => isPartner(one) && one.nodeId === party[0].nodeId);
  return (
    !leavesPartner &&
    party.every((one) => !one.pinned && !isThere(one) && one.cpuCores <= target.cpuCores) &&
    holds(target, [...others.filter(isThere), ...arrivals], policy.overcommit.memory) &&
    keepsStrictRules({ inventory: { ...inventory, workloads: binding } }, [], arrivals)
  );
}
