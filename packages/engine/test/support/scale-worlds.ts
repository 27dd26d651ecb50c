// Small clusters for scale-in and scale-out, and a plain statement of what fits them.
import { mismatch } from '@berth/sdk';
import fc from 'fast-check';
import { apart, BY_ZONE, SOFT, together } from './builders.js';

export const upTo = (max, min = 0) => fc.integer({ min, max });
export const oneOf = (...values) => fc.constantFrom(...values);
const sometimes = (usual, rare, odds = 4) =>
  fc.oneof({ weight: odds, arbitrary: fc.constant(usual) }, { weight: 1, arbitrary: rare });
const numbered = (item, min, max, name) =>
  fc
    .array(item, { minLength: min, maxLength: max, size: 'max' })
    .map((items) => items.map((one, at) => ({ ...one, ...name(at) })));

const needs = {
  cpuCores: upTo(4),
  memoryMiB: upTo(5, 1),
  extra: fc.record({ gpu: sometimes(0, oneOf(1), 6) }),
  nodeSelector: sometimes({}, oneOf({ rack: 'r1' }), 6),
  tolerations: sometimes([], oneOf([{ key: 'special', operator: 'Exists' }]), 2),
  affinity: sometimes(
    [],
    oneOf(
      [apart('g')],
      [apart('g', BY_ZONE)],
      [apart('g', SOFT)],
      [apart('g', { outsider: true })],
      [apart('g', { outsider: true, ...BY_ZONE })],
      [together('h')],
      [together('i', BY_ZONE)],
      [together('i', BY_ZONE), apart('g')],
    ),
    1,
  ),
};

const offering = {
  cpuCores: oneOf(6, 8),
  memoryMiB: oneOf(8, 12),
  extra: fc.record({ gpu: upTo(2) }),
  zone: oneOf('z1', 'z2', 'z3'),
  labels: oneOf({ rack: 'r1' }, { rack: 'r2' }),
  taints: sometimes([], oneOf([{ key: 'special' }]), 6),
  maxWorkloads: sometimes(undefined, upTo(3, 2)),
};

const node = fc.record({
  ...offering,
  status: sometimes('ready', oneOf('cordoned', 'draining', 'offline', 'joining'), 8),
  poolId: oneOf('p', 'p', undefined),
  protected: sometimes(false, oneOf(true), 10),
});

function populated(minNodes, maxNodes, maxWorkloads) {
  return numbered(node, minNodes, maxNodes, (at) => ({ id: `n${at}` })).chain((nodes) => {
    const workload = fc.record({
      ...needs,
      nodeId: oneOf(...nodes.map(({ id }) => id)),
      state: sometimes('running', oneOf('pending', 'stopped', 'finished')),
      system: sometimes(false, oneOf(true), 10),
      stopping: sometimes(false, oneOf(true), 10),
      tenant: sometimes(undefined, oneOf('t'), 8),
    });
    const workloads = numbered(workload, 2, maxWorkloads, (at) => ({ id: `w${at}` }));
    return fc.record({ nodes: oneOf(nodes), workloads });
  });
}

export const shrinkable = fc
  .tuple(populated(3, 5, 8), sometimes(0, upTo(3, 1), 2))
  .map(([inventory, minNodes]) => ({ ...inventory, pools: [{ id: 'p', minNodes }] }));

const limit = (max) => sometimes(undefined, upTo(max), 2);
const flavor = fc.record({
  ...offering,
  zone: sometimes(undefined, offering.zone, 1).chain((zone) => oneOf(zone, 'z1', 'z2')),
  maxNodes: limit(3),
});

export const growable = fc
  .record({
    inventory: populated(1, 2, 5),
    flavors: numbered(flavor, 1, 4, (at) => ({ id: `f${at}` })),
    maxNodes: limit(6),
    pending: numbered(fc.record(needs), 3, 10, (at) => ({ name: `pod${at}` })),
  })
  .map(({ inventory, flavors, maxNodes, pending }) => ({
    nodes: inventory.nodes.map((one) => ({ ...one, poolId: undefined })),
    workloads: inventory.workloads,
    pools: [{ id: 'p', maxNodes, flavors }],
    pending,
  }));

const isLive = ({ state = 'running' }) => state === 'running' || state === 'pending';
export const isDisplaced = (one) => isLive(one) && !one.system && !one.stopping;

function hasRoom(host, mover, everyone) {
  const there = everyone.filter((one) => one.host === host && isLive(one));
  const within = (amountOf) =>
    amountOf(mover) === 0 || there.reduce((sum, one) => sum + amountOf(one), 0) <= amountOf(host);
  return (
    within(({ cpuCores }) => cpuCores) &&
    within(({ memoryMiB }) => memoryMiB) &&
    within(({ extra }) => extra.gpu ?? 0) &&
    there.length <= (host.maxWorkloads ?? Infinity)
  );
}

function keepsCompany(mover, everyone, modes) {
  const others = everyone.filter(
    (one) => one !== mover && one.state !== 'finished' && one.tenant === mover.tenant,
  );
  const isMember = (one, { group }) =>
    one.affinity.some((rule) => rule.group === group && !rule.outsider);
  const isNear = ({ host }, { scope }) =>
    scope === 'node' ? host === mover.host : host.zone === mover.host.zone;
  const strictOf = ({ affinity }) => affinity.filter(({ strict, mode }) => strict && modes[mode]);
  const keepsOwn = strictOf(mover).every((rule) => {
    const members = others.filter((one) => isMember(one, rule));
    return members.every((one) => isNear(one, rule) === (rule.mode === 'together'));
  });
  const isAvoided = others.some((one) =>
    strictOf(one).some(
      (rule) => rule.mode === 'apart' && isMember(mover, rule) && isNear(one, rule),
    ),
  );
  return keepsOwn && !isAvoided;
}

/** Whether each of `movers` may be on its `host`, with everyone else where they are. */
export function allFit(movers, residents, modes = { apart: true, together: true }) {
  const everyone = [...movers, ...residents];
  return movers.every(
    (mover) =>
      !mismatch(mover, mover.host) &&
      hasRoom(mover.host, mover, everyone) &&
      keepsCompany(mover, everyone, modes),
  );
}

export const hosted = ({ nodes, workloads }) =>
  workloads.map((one) => ({ ...one, host: nodes.find(({ id }) => id === one.nodeId) }));

/** A group that is split to begin with has no one right place. */
export function hasSplitGroup(snapshot) {
  const bound = hosted(snapshot).flatMap(({ affinity, host, tenant }) =>
    affinity
      .filter(({ mode }) => mode === 'together')
      .map(({ group, scope }) => [`${tenant} ${group}`, scope === 'node' ? host.id : host.zone]),
  );
  return bound.some(([key, place]) =>
    bound.some((other) => other[0] === key && other[1] !== place),
  );
}

/** Tries every assignment. */
export function canPack(guests, hosts, residents, placed = []) {
  if (guests.length === 0) return allFit(placed, residents);
  const [next, ...rest] = guests;
  return hosts.some((host) => {
    const more = [...placed, { ...next, host }];
    return allFit(more, residents, { apart: true }) && canPack(rest, hosts, residents, more);
  });
}
