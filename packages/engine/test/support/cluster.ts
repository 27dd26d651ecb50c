import { parseInput, parseInventory, workloadSpecSchema } from '@berth/sdk';
import { Restarts } from '../../src/packing/restarts.js';
import * as engine from '../../src/index.js';
import { guest, vm } from './builders.js';

/** Prefers the node with the largest share of its memory free. */
export const emptiest = {
  name: 'emptiest',
  place: ({ nodes }, { candidates }) => ({
    scores: Array.from(candidates, (n: number) => 1 - nodes.usedMemoryMiB[n] / nodes.memoryMiB[n]),
  }),
};

export const spec = (workload) => parseInput(workloadSpecSchema, workload);

export function pluginsOf({ strategy = emptiest, filters = [] } = {}) {
  const byName = (extensions) => new Map(extensions.map((one) => [one.name, one]));
  const choice = ({ name, options }) => ({
    name,
    version: '1.0.0',
    options: options?.parse({}) ?? {},
  });
  return {
    runner: new engine.InlineRunner({ strategies: byName([strategy]), filters: byName(filters) }),
    strategy: choice(strategy),
    filters: filters.map(choice),
  };
}

export const place = async (context, plugins, workloads) =>
  (await engine.decide('PLACE', context, plugins, { workloads })).result;

export const executorsOf = (who) => ({
  MIGRATION: who,
  DISK_MOVE: who,
  NODE_REMOVAL: who,
  NODE_ORDER: who,
});

/** Drives the engine as a server would, with a clock that only the test moves. */
class TestCluster {
  now = 1_000_000;
  state;
  readonly policy;
  /** Also those that have left the ledger. */
  readonly reservations = new Map();

  constructor(
    private inventory,
    policy,
  ) {
    this.policy = parseInput(engine.policySchema, policy);
    this.#show(inventory, this.now);
  }

  context(tenant = null) {
    return { state: this.state, policy: this.policy, now: this.now, tenant };
  }

  record(events) {
    for (const event of events) {
      this.state.record(event);
      const id = event.reservationId;
      if (id) this.reservations.set(id, engine.evolve(this.reservations.get(id), event));
    }
    return events;
  }

  async place(workloads, { tenant, ...plugins } = {}) {
    const specs = [workloads].flat().map(spec);
    return (await place(this.context(tenant), pluginsOf(plugins), specs)).answer;
  }

  /** The chosen node, or null. */
  async nodeFor(workload, options?) {
    return (await this.place(workload, options)).placements[0]?.nodeId ?? null;
  }

  /** `DECIDED`, or else the codes that the nodes were turned away with. */
  async verdict(workload, options?) {
    const { outcome, rejections } = await this.place(workload, options);
    return outcome === 'NO_FIT' ? rejections.map(({ code }) => code).join() : outcome;
  }

  capacity(workload, { tenant, ...plugins } = {}) {
    return engine.capacity(this.context(tenant), pluginsOf(plugins), spec(workload));
  }

  /** Places and holds one workload. Returns the reservation's id, or null. */
  async reserve(workload, { ttlSeconds, ...options } = {}) {
    const [placement] = (await this.place(workload, options)).placements;
    if (!placement) return null;
    const id = `r${this.reservations.size + 1}`;
    const { nodeId, disks } = placement;
    const what = { id, decisionId: 'd', workload: spec(workload), nodeId, disks };
    this.record([engine.hold(this.context(options.tenant), what, ttlSeconds)]);
    return id;
  }

  confirm(id, workloadId) {
    return this.record(engine.confirm(this.context(), this.reservations.get(id), workloadId));
  }

  extend(id, ttlSeconds) {
    return this.record(engine.extend(this.context(), this.reservations.get(id), ttlSeconds));
  }

  release(id, { reason = null, nodeFault = false } = {}) {
    const reservation = this.reservations.get(id);
    return this.record(engine.release(this.context(), reservation, { reason, nodeFault }));
  }

  cordon(nodeId, reason = null) {
    return this.record(engine.cordon(this.context(), nodeId, reason));
  }

  uncordon(nodeId) {
    return this.record(engine.uncordon(this.context(), nodeId));
  }

  wait(seconds) {
    this.now += seconds * 1000;
    return this.record(engine.expireDue(this.context()));
  }

  /** A snapshot read `seconds` from now, in which `changes` replace the inventory's lists. */
  observe(changes = {}, seconds = 1) {
    this.now += seconds * 1000;
    this.#show({ ...this.inventory, ...changes }, this.now);
    return this.record(engine.observeSnapshot(this.context()));
  }

  /** Takes a workload through its reservation, to run as `id` on the node that it was given. */
  async settle(id, fields = {}, { shown = {}, ...options } = {}) {
    const reservationId = await this.reserve(vm(`vm-${id}`, fields), options);
    this.confirm(reservationId, id);
    const running = guest(id, this.reservations.get(reservationId).nodeId, shown);
    this.observe({ workloads: [...(this.inventory.workloads ?? []), running] });
    this.observe({}, this.policy.reservations.warmUpSeconds);
    return reservationId;
  }

  statusOf(id) {
    return this.reservations.get(id).status;
  }

  /** What the ledger adds to a node's memory. */
  reservedMiB(nodeId) {
    return this.state.load.usedMemoryMiB.charged(this.state.index.nodePosition(nodeId));
  }

  #show(inventory, observedAt) {
    const index = new engine.SnapshotIndex(parseInventory(inventory));
    this.state = new engine.ClusterState(index, observedAt, this.state?.ledger);
    this.inventory = inventory;
  }
}

export const cluster = (inventory, policy = {}) => new TestCluster(inventory, policy);

export const nodesOf = ({ placements }) =>
  Object.fromEntries(placements.map(({ workload, nodeId }) => [workload, nodeId]));

const USUAL_POLICY = engine.policySchema.parse({});

/** Every figure of a state that a decision can read, as plain data. */
export function figuresOf(state, tenants = [null, 't'], groups = ['g', 'h']) {
  const { load, ready, index } = state;
  const columns = [
    load.usedCpuCores,
    load.usedMemoryMiB,
    load.allocatedCpuCores,
    load.allocatedMemoryMiB,
    load.promisedCpuCores,
    load.promisedMemoryMiB,
    load.reportedMemoryMiB,
    load.liveWorkloads,
    load.unsizedWorkloads,
    load.storageUsedGiB,
  ];
  const nodes = [...ready.keys()];
  return {
    ready: [...ready],
    columns: columns.map(({ values }) => [...values]),
    gpus: [...(load.extra('gpu')?.values ?? new Float64Array(index.nodeCount))],
    restarts: nodes.map((node) =>
      new Restarts({ state, policy: USUAL_POLICY })
        .on(node)
        .map(({ demand: { members, need }, tie }) => [
          members[0].id,
          need.usedMemoryMiB,
          need.promisedMemoryMiB,
          tie,
        ]),
    ),
    groups: tenants.flatMap((tenant) =>
      groups.map((group) =>
        (load.groups.of({ tenant, rule: { group } })?.holders ?? [])
          .filter(({ at }) => at.total > 0)
          .map(({ rule, at }) => [rule, nodes.map((node) => at.node.get(node) ?? 0)]),
      ),
    ),
  };
}
