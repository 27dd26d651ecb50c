// A client that does a bit of everything, with a backend that follows what it reports.
import { GiB, node, vm, workload } from '@berth/testkit';

const flavor = (id, priority) => ({ id, priority, cpuCores: 8, memoryMiB: 32 * GiB });
const POOLS = [{ id: 'p', minNodes: 3, flavors: [flavor('A', 3), flavor('B', 2), flavor('C', 1)] }];
/** What a client may rightly be told when it acts on old news. */
const REFUSALS = ['CONFLICT', 'STALE_SNAPSHOT'];

export const actionsOf = (plan) => plan.migrations ?? plan.removals ?? plan.orders;

/** Numbers from 0 up to 1, by a linear congruential generator. */
export function seeded(seed) {
  let state = seed;
  return () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

export class RandomClient {
  /** Each decision as it was first answered, by id. */
  answers = new Map();
  #holds = [];
  #plans = [];
  #workloads = new Map();
  #serial = 0;
  #nodes = Array.from({ length: 8 }, (_, at) =>
    node(`n${at}`, {
      poolId: 'p',
      zone: `z${at % 2}`,
      createIndex: at,
      memoryMiB: (48 + 16 * (at % 3)) * GiB,
    }),
  );

  /** `placers` are the strategies that it places with. */
  constructor(clusterId, random, strategies, placers) {
    Object.assign(this, { clusterId, random, strategies, placers });
  }

  pick = (choices) => choices[Math.floor(this.random() * choices.length)];
  #chance = (share) => this.random() < share;
  #take = (list) => list.splice(-1 - Math.floor(this.random() * Math.min(6, list.length)), 1)[0];
  #by = (question) => ({ strategy: { name: this.pick(this.strategies[question]) } });
  #someNode = () => this.pick(this.#nodes).id;

  #vm() {
    const affinity = [
      {
        group: this.pick(['db', 'web']),
        mode: this.pick(['APART', 'TOGETHER']),
        strict: this.#chance(0.5),
      },
    ];
    return vm(`vm-${this.#serial++}`, {
      cpuCores: this.pick([1, 2, 4]),
      memoryMiB: this.pick([1, 2, 2, 4, 4, 8, 16, 70]) * GiB,
      disks: this.#chance(0.3) ? [{ sizeGiB: 20 }] : [],
      affinity: this.#chance(0.15) ? affinity : [],
    });
  }

  push(api) {
    for (const id of this.#workloads.keys())
      if (this.#chance(this.#workloads.size > 25 ? 0.2 : 0.02)) this.#workloads.delete(id);
    const nodeIds = this.#nodes.map(({ id }) => id);
    return api.put(this.clusterId, {
      pools: POOLS,
      nodes: this.#nodes,
      storages: [{ id: 'ceph', nodeIds, shared: true, totalGiB: 9000, usedGiB: 100 }],
      workloads: [...this.#workloads.values()]
        .filter(({ nodeId }) => nodeIds.includes(nodeId))
        .map((one) => ({
          ...one,
          usedCpuCores: this.random() * one.cpuCores,
          usedMemoryMiB: (0.5 + this.random() / 2) * one.memoryMiB,
        })),
    });
  }

  async #place(api, count) {
    const workloads = Array.from({ length: count }, () => this.#vm());
    const decision = await api.place(this.clusterId, workloads, {
      strategy: { name: this.pick(this.placers) },
      tenant: this.pick([null, 'acme', 'globex']),
      reserve: this.#chance(0.9),
      ttlSeconds: this.pick([30, 600]),
    });
    this.answers.set(decision.id, decision);
    decision.placements.forEach(
      ({ reservation }, at) =>
        reservation && this.#holds.push({ ...reservation, spec: workloads[at] }),
    );
  }

  async #confirm(api, { id, nodeId, spec: { name, cpuCores, memoryMiB } }) {
    const workloadId = String(this.#serial++);
    await api.confirm(id, workloadId);
    if (this.#chance(0.9))
      this.#workloads.set(workloadId, workload(workloadId, nodeId, { name, cpuCores, memoryMiB }));
  }

  async #plan(asking) {
    const plan = await asking;
    this.answers.set(plan.id, plan);
    if (actionsOf(plan).length > 0) this.#plans.push(plan.id);
  }

  async #execute(api, id) {
    if (this.#chance(0.3)) this.#plans.push(id);
    await api.execute(id);
  }

  async #report(api) {
    const action = this.pick(await api.actions(this.clusterId, { status: 'AWAITING_CLIENT' }));
    if (!action) return;
    const result = this.pick([
      'SUCCEEDED',
      'SUCCEEDED',
      'FAILED',
      'OUT_OF_CAPACITY',
      'OUT_OF_CAPACITY',
    ]);
    await api.report(action.id, result);
    if (result !== 'SUCCEEDED') return;
    const { workloadId, toNodeId, flavorId, count = 0, nodeId } = action;
    if (this.#workloads.has(workloadId)) this.#workloads.get(workloadId).nodeId = toNodeId;
    this.#nodes = this.#nodes.filter(({ id }) => id !== nodeId);
    for (let bought = 0; bought < count; bought++)
      this.#nodes.push(
        node(`n${100 + this.#serial++}`, {
          poolId: 'p',
          flavorId,
          cpuCores: 8,
          memoryMiB: 32 * GiB,
        }),
      );
  }

  /** One operation. `skip` moves the server's clock on. */
  async act(api, skip) {
    const { clusterId: id } = this;
    const on = (list, use) => (list.length > 0 ? use(this.#take(list)) : this.#place(api, 1));
    const pods = () =>
      [1, 2].map(() => vm(`pod-${this.#serial++}`, { cpuCores: 6, memoryMiB: 30 * GiB }));
    const weighted = [
      [20, () => this.#place(api, 1)],
      [5, () => this.#place(api, this.pick([2, 3, 5]))],
      [14, () => on(this.#holds, (hold) => this.#confirm(api, hold))],
      [7, () => on(this.#holds, (hold) => api.release(hold.id, { nodeFault: this.#chance(0.1) }))],
      [2, () => on(this.#holds, (hold) => api.extend(hold.id, 120))],
      [7, () => this.push(api)],
      [3, () => this.#plan(api.rebalance(id, { ...this.#by('migrate'), maxMigrations: 3 }))],
      [2, () => this.#plan(api.evacuate(id, [this.#someNode()], this.#by('migrate')))],
      [3, () => this.#plan(api.scaleIn(id, this.#by('scaleIn')))],
      [4, () => this.#plan(api.scaleOut(id, { ...this.#by('scaleOut'), workloads: pods() }))],
      [7, () => on(this.#plans, (plan) => this.#execute(api, plan))],
      [2, () => on(this.#plans, (plan) => api.cancel(plan))],
      [9, () => this.#report(api)],
      [1, () => api.cordon(id, this.#someNode())],
      [6, () => api.uncordon(id, this.#someNode())],
      [2, () => api.clearCooldowns(id)],
      [2, () => (this.#chance(0.5) ? api.pause() : api.resume())],
      [4, () => Promise.resolve(skip(this.pick([20, 60, 200]))).then(() => this.push(api))],
    ];
    const operation = this.pick(weighted.flatMap(([weight, run]) => Array(weight).fill(run)));
    await operation().catch((error) => {
      // A node may have come or gone since the last push.
      const isNodeUnknown = error.code === 'NOT_FOUND' && error.field?.startsWith('nodeId');
      if (!REFUSALS.includes(error.code) && !isNodeUnknown) throw error;
    });
  }
}
