import type { Move } from '../ledger/move.js';
import type { Charge } from './charge.js';
import type { SnapshotIndex } from './snapshot-index.js';

/** A move charges both of its nodes: the snapshot shows the workload on one, and this adds the other. */
export function moveCharges(index: SnapshotIndex, move: Move): Charge[] {
  const position = index.unfinishedWorkload(move.workloadId);
  const arrived =
    position !== undefined && index.snapshot.workloads[position]!.nodeId === move.toNodeId;
  const node = index.nodePosition(arrived ? move.fromNodeId : move.toNodeId);
  return move.cargo.map((cargo) => ({
    ...cargo,
    node,
    brings: position,
    // A move that 0.1.0 queued does not say, and its size is the most that it can be.
    promisedMemoryMiB: cargo.promisedMemoryMiB ?? cargo.allocatedMemoryMiB,
    unsizedWorkloads: 0,
    disks: cargo.disks.flatMap(({ storageId, sizeGiB }) => {
      const storage = index.storageOn(node, storageId);
      return storage === undefined ? [] : [{ storage, sizeGiB }];
    }),
  }));
}
