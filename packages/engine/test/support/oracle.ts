// The rules of fit, written as plainly as can be and sharing no code with the engine.
// A "placed" entry is a workload with its `nodeId`, its `tenant` and a `storage` on each disk.

const sum = (items, amountOf) => items.reduce((total, item) => total + amountOf(item), 0);

export const storagesOn = ({ storages }, nodeId) =>
  storages.filter(({ nodeIds }) => nodeIds.includes(nodeId));

function admits({ templates }, node, workload) {
  const { nodeSelector, nodeAffinity, tolerations, template } = workload;
  const matches = ({ key, operator, values }) =>
    values.includes(node.labels[key]) === (operator === 'In');
  const tolerated = (taint) =>
    taint.effect === 'PreferNoSchedule' || tolerations.some(({ key }) => key === taint.key);
  return (
    node.status === 'ready' &&
    node.usedMemoryMiB !== null &&
    Object.entries(nodeSelector).every(([key, value]) => node.labels[key] === value) &&
    (nodeAffinity.length === 0 ||
      nodeAffinity.some((term) => term.matchExpressions.every(matches))) &&
    node.taints.every(tolerated) &&
    (!template || templates.some(({ id, nodeIds }) => id === template && nodeIds.includes(node.id)))
  );
}

/** Whether no node or storage that `added` touches is past a limit. */
export function withinCapacity({ inventory, policy }, held, added) {
  const placed = [...held, ...added];
  const nodeHasRoom = (workload) => {
    const node = inventory.nodes.find(({ id }) => id === workload.nodeId);
    const here = ({ nodeId }) => nodeId === node.id;
    const promised = placed.filter(here);
    const inStates = (...states) => [
      ...promised,
      ...inventory.workloads.filter((one) => here(one) && states.includes(one.state)),
    ];
    const usable = (size) => node[size] - policy.hostReserve[size];
    const underCeiling = (size, ratio) =>
      ratio === undefined ||
      sum(inStates('running', 'pending', 'stopped'), (one) => one[size]) <= usable(size) * ratio;
    return (
      workload.cpuCores <= usable('cpuCores') &&
      node.usedMemoryMiB + sum(promised, (one) => one.memoryMiB) <= usable('memoryMiB') &&
      underCeiling('cpuCores', policy.overcommit.cpu) &&
      underCeiling('memoryMiB', policy.overcommit.memory) &&
      (policy.overcommit.memory !== undefined ||
        workload.memoryMiB === 0 ||
        sum(inStates('running', 'pending'), (one) => one.memoryMiB) <= usable('memoryMiB')) &&
      (workload.extra.gpu === 0 ||
        sum(inStates('running', 'pending'), (one) => one.extra.gpu) <= node.extra.gpu)
    );
  };
  const storageOf = ({ nodeId }, disk) =>
    storagesOn(inventory, nodeId).find(({ id }) => id === disk.storage);
  const diskHasRoom = (workload, disk) => {
    const storage = storageOf(workload, disk);
    const promised = sum(placed, (one) =>
      sum(one.disks, (other) => (storageOf(one, other) === storage ? other.sizeGiB : 0)),
    );
    return storage !== undefined && storage.usedGiB + promised <= storage.totalGiB;
  };
  const isUnchecked = (disk) => inventory.storages.length === 0 && !disk.storage;
  return added.every(
    (one) =>
      nodeHasRoom(one) && one.disks.every((disk) => isUnchecked(disk) || diskHasRoom(one, disk)),
  );
}

/** Whether `added` breaks no strict rule: its own, a node's, or another member's. */
export function keepsStrictRules({ inventory }, held, added) {
  const nodeOf = ({ nodeId }) => inventory.nodes.find(({ id }) => id === nodeId);
  const everyone = [
    ...inventory.workloads.filter(({ state }) => state !== 'finished'),
    ...held,
    ...added,
  ];
  const honours = (holder, other) =>
    holder.affinity.every(({ group, mode, scope, strict }) => {
      const isMember =
        other.tenant === holder.tenant && other.affinity.some((rule) => rule.group === group);
      const key = scope === 'node' ? 'id' : 'zone';
      return (
        !strict ||
        !isMember ||
        (nodeOf(holder)[key] === nodeOf(other)[key]) === (mode === 'together')
      );
    });
  return added.every(
    (one) =>
      admits(inventory, nodeOf(one), one) &&
      everyone.every((other) => other === one || (honours(one, other) && honours(other, one))),
  );
}

/** Every node for a workload, with every choice of storages there. */
function positionsOf(inventory, workload) {
  return inventory.nodes.flatMap(({ id: nodeId }) => {
    if (inventory.storages.length === 0) return [{ ...workload, nodeId }];
    const choices = workload.disks.reduce(
      (chosen, disk) =>
        storagesOn(inventory, nodeId)
          .filter(({ id }) => id === (disk.storage ?? id))
          .flatMap(({ id }) => chosen.map((earlier) => [...earlier, { ...disk, storage: id }])),
      [[]],
    );
    return choices.map((disks) => ({ ...workload, nodeId, disks }));
  });
}

/** Tries everything. */
export function canPlace(world, held, [workload, ...rest]) {
  if (workload === undefined) return true;
  return positionsOf(world.inventory, workload).some(
    (one) =>
      withinCapacity(world, held, [one]) &&
      keepsStrictRules(world, held, [one]) &&
      canPlace(world, [...held, one], rest),
  );
}
