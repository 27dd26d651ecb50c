import { randomUUID } from 'node:crypto';
import type { Behaviour, Shortage, TestGroup, TestPool } from './cluster.js';

export interface CloudNode {
  readonly uid: string;
  /** Its private address, which is also its name in Kubernetes. */
  readonly name: string;
  readonly zone: string;
  phase: 'Build' | 'Installing' | 'Active' | 'Deleting';
  /** Billed by subscription. A pool's first nodes are if it is. */
  prepaid?: boolean;
  annotations?: Record<string, string>;
}

export interface GroupState {
  readonly name: string;
  readonly spec: TestGroup;
  readonly nodes: CloudNode[];
  /** They are listed until the next step, and no longer counted. */
  readonly deleting: CloudNode[];
  target: number;
  unpaid: number;
  failure?: { readonly shortage: Shortage; readonly at: string; blocks: boolean };
  /** It has stopped trying to reach its target. */
  gaveUp: boolean;
}

export interface PoolState {
  readonly uid: string;
  readonly spec: TestPool;
  readonly groups: readonly GroupState[];
}

/** The Kubernetes side of a node's life. */
export interface NodeListener {
  /** It has reached `Installing` or `Active`. */
  update(node: CloudNode, group: GroupState, pool: PoolState): void;
  remove(node: CloudNode): void;
}

export const targetOf = (pool: PoolState) =>
  pool.groups.reduce((total, group) => total + group.target, 0);

/** The pools and their machines. Time passes only in `step`. */
export class Cloud {
  readonly pools: PoolState[];
  #nodesMade = 0;
  #lastFailureAt = 0;

  constructor(
    pools: readonly TestPool[],
    private readonly zones: readonly string[],
    private readonly behaviour: Behaviour,
    private readonly listener: NodeListener,
  ) {
    this.pools = pools.map((spec) => ({
      uid: randomUUID(),
      spec,
      groups: spec.groups.map((group, position) => ({
        name: position === 0 ? 'default' : (group.name ?? `group-${position}`),
        spec: group,
        nodes: [],
        deleting: [],
        target: group.nodes ?? 0,
        unpaid: 0,
        gaveUp: false,
      })),
    }));
    for (const [pool, group] of this.groups()) {
      while (group.nodes.length < group.target) {
        const node = Object.assign(this.#build(group, 'Active'), { prepaid: pool.spec.prepaid });
        listener.update(node, group, pool);
      }
    }
  }

  groups(): [PoolState, GroupState][] {
    return this.pools.flatMap((pool) =>
      pool.groups.map((group): [PoolState, GroupState] => [pool, group]),
    );
  }

  /** Returns how many nodes a lower target has deleted. */
  setTarget(group: GroupState, target: number): number {
    group.target = Math.max(target, 0);
    group.gaveUp = false;
    const deleted = group.nodes.splice(group.target);
    for (const node of deleted) if (node.phase !== 'Build') this.listener.remove(node);
    return deleted.length;
  }

  deleteNode(group: GroupState, node: CloudNode, lowersTarget: boolean): void {
    node.phase = 'Deleting';
    group.deleting.push(...group.nodes.splice(group.nodes.indexOf(node), 1));
    if (lowersTarget) group.target--;
  }

  /** A node takes three steps: it is built, it registers with a taint, and it is ready. */
  step(): void {
    for (const [pool, group] of this.groups()) {
      for (const node of group.deleting.splice(0)) this.listener.remove(node);
      for (const node of group.nodes.filter(({ phase }) => phase !== 'Active')) {
        node.phase = node.phase === 'Build' ? 'Installing' : 'Active';
        this.listener.update(node, group, pool);
      }
      if (!group.spec.stalls && !group.gaveUp) this.#fill(group);
    }
  }

  #fill(group: GroupState): void {
    const { spec } = group;
    while (group.nodes.length < group.target && spec.stock !== 0) {
      if (spec.stock !== undefined) spec.stock--;
      this.#build(group, 'Build');
    }
    if (group.nodes.length === group.target) return;
    this.#lastFailureAt = Math.max(Date.now(), this.#lastFailureAt + 1);
    group.failure = {
      shortage: spec.shortage ?? 'sold-out',
      at: new Date(this.#lastFailureAt).toISOString(),
      blocks: this.behaviour.blocksAfterFailure ?? true,
    };
    group.gaveUp = true;
    if (!this.behaviour.keepsTarget) group.target = group.nodes.length;
  }

  #build(group: GroupState, phase: CloudNode['phase']): CloudNode {
    const number = this.#nodesMade++;
    const { zone } = group.spec;
    const node = {
      uid: randomUUID(),
      name: `192.168.${Math.floor(number / 200)}.${10 + (number % 200)}`,
      zone: zone === 'random' ? this.zones[number % this.zones.length]! : zone,
      phase,
    };
    group.nodes.push(node);
    return node;
  }
}
