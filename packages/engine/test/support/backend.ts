import { holds } from './move-worlds.js';
import { dispatch, end } from './moves.js';

/** What is really on the nodes, of which the engine sees only snapshots. */
export class Backend {
  readonly workloads;
  readonly promised = [];

  constructor(private readonly c) {
    this.workloads = structuredClone(c.inventory.workloads);
  }

  running() {
    return [...this.c.state.ledger.moves.values()].filter(({ status }) => status === 'RUNNING');
  }

  finish(move, { lands = true, known = true, seenFirst = false } = {}) {
    if (lands) this.workloads.find(({ id }) => id === move.workloadId).nodeId = move.toNodeId;
    if (seenFirst) this.observe();
    end(this.c, move.id, lands && known ? 'SUCCEEDED' : 'FAILED', !known);
  }

  observe() {
    this.c.observe({ workloads: structuredClone(this.workloads) });
  }

  /** Ends the newest move first, until nothing more starts. */
  async drain(fresh) {
    for (await dispatch(this.c); this.running().length > 0; await dispatch(this.c)) {
      this.finish(this.running().at(-1));
      if (fresh) this.observe();
    }
  }

  overfullNodes() {
    const arriving = this.running().map(({ workloadId, toNodeId }) => ({
      ...this.workloads.find(({ id }) => id === workloadId),
      nodeId: toNodeId,
    }));
    const all = [...this.workloads, ...arriving, ...this.promised];
    return this.c.inventory.nodes.filter(
      (node) =>
        !holds(
          node,
          all.filter(({ nodeId }) => nodeId === node.id),
          this.c.policy.overcommit.memory,
        ),
    );
  }
}
