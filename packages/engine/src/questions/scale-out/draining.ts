// A workload that is pending only until the one that it replaces has stopped.
import type { Demand } from '../../constraints/demand.js';
import { hasEnded } from '../../ledger/action.js';
import type { Context } from '../../state/context.js';

/** A workload that takes longer than this to stop no longer holds up its successor's node. */
const GRACE_MS = 600_000;

/**
 * Gives the reason to buy nothing for a pending workload yet, if there is one. No backend says which
 * workload replaces which, so each that is stopping on a node under drain answers for one of its size.
 */
export function drainingTest({ state, policy, now }: Context) {
  const { index, ledger } = state;
  const stopping = [...ledger.removals.values()].flatMap((removal) => {
    const { status, requireFit, nodeId, stagedAt, reportBy } = removal;
    const since = stagedAt ?? reportBy! - policy.scaleIn.timeoutSeconds * 1000;
    const node = index.nodePosition(nodeId);
    const isDraining = requireFit && !hasEnded(status) && now < since + GRACE_MS;
    return isDraining && node !== undefined
      ? index.shownOn(node).filter((one) => one.stopping && !one.system)
      : [];
  });
  return ({ members }: Demand): string | undefined => {
    const { cpuCores, memoryMiB } = members[0]!.spec;
    const at = stopping.findIndex(
      (one) => one.cpuCores === cpuCores && one.memoryMiB === memoryMiB,
    );
    if (at < 0) return undefined;
    const { id, nodeId } = stopping.splice(at, 1)[0]!;
    return `may only be waiting for ${index.workloadNameOf(id)} to stop on ${index.nodeNameOf(nodeId)}, which is being drained`;
  };
}
