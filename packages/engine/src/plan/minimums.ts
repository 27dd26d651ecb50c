import { rule, type Check } from '../constraints/check.js';
import { plural } from '../text/format.js';
import type { Context } from '../state/context.js';

/** How many more ready nodes each pool may lose. A node that is down or drained is none of its size. */
export class Minimums {
  readonly #ready = new Map<string | undefined, number>();
  readonly #least: Map<string | undefined, number>;
  /** A copy, since a plan closes the nodes that it takes away. */
  readonly #wasReady: Uint8Array;

  constructor(private readonly context: Context) {
    const { snapshot, ready } = context.state;
    this.#wasReady = ready.slice();
    // A pool that only its nodes name has the policy's minimum.
    this.#least = new Map([
      ...snapshot.nodes.flatMap(({ poolId }) =>
        poolId === undefined ? [] : [[poolId, context.policy.scaleIn.minNodes] as const],
      ),
      ...snapshot.pools.map(({ id, minNodes }) => [id, minNodes] as const),
    ]);
    snapshot.nodes.forEach(({ poolId }, node) =>
      this.#ready.set(poolId, (this.#ready.get(poolId) ?? 0) + ready[node]!),
    );
  }

  spare(poolId: string | undefined): number {
    return (this.#ready.get(poolId) ?? 0) - (this.#least.get(poolId) ?? 0);
  }

  /** Whether all of these nodes may go together. */
  allows(nodes: Iterable<number>): boolean {
    const { snapshot } = this.context.state;
    const lost = new Map<string | undefined, number>();
    for (const node of nodes) {
      const { poolId } = snapshot.nodes[node]!;
      lost.set(poolId, (lost.get(poolId) ?? 0) + this.#wasReady[node]!);
    }
    return [...lost].every(([poolId, count]) => count <= this.spare(poolId));
  }

  remove(node: number): void {
    const { snapshot } = this.context.state;
    const { poolId } = snapshot.nodes[node]!;
    this.#ready.set(poolId, this.#ready.get(poolId)! - this.#wasReady[node]!);
  }

  /** `counted` is how many of the pool's ready nodes removing this one costs. */
  check(counted = (node: number) => this.#wasReady[node]!): Check {
    return rule('POOL_MINIMUM', (node) => {
      const { poolId } = this.context.state.snapshot.nodes[node]!;
      return (
        this.spare(poolId) < counted(node) &&
        `is needed for pool ${poolId} to keep its minimum of ${plural(this.#least.get(poolId)!, 'ready node')}`
      );
    });
  }
}
