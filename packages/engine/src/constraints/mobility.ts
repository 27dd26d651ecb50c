// What keeps a workload where it is, whatever the target.
import type { Context } from '../state/context.js';
import { mayHaveLocalDisks } from '../state/disks.js';
import type { Violation } from './check.js';
import type { Arrival } from './demand.js';

const obstacle = (code: string, problem: string): Violation => ({ code, problem });

/** Why it cannot leave its node at all. A `restart` is the backend's own work, and needs no leave from the policy. */
export function hardObstacle(
  { state, policy }: Context,
  position: number,
  arrival: Arrival = 'migration',
): Violation | undefined {
  const workload = state.workloadAt(position);
  const { restartContainers, localDisks } = policy.migration;
  if (workload.pinned) return obstacle('PINNED', 'is pinned');
  if (workload.system) return obstacle('SYSTEM', 'belongs to its node');
  if (workload.lock !== undefined) return obstacle('LOCKED', `is locked (${workload.lock})`);
  if (state.snapshot.nodes[state.index.nodeOf[position]!]!.status === 'offline') {
    return obstacle('NODE_OFFLINE', 'is on a node that is offline');
  }
  if (workload.cpuCores === null || workload.memoryMiB === null) {
    return obstacle('UNKNOWN_FIGURES', 'has no known size');
  }
  const isRestartedByMove = workload.kind === 'container' && workload.state === 'running';
  if (isRestartedByMove && arrival === 'migration' && !restartContainers) {
    return obstacle(
      'RUNNING_CONTAINER',
      'is a running container, which a move restarts; set migration.restartContainers to allow that',
    );
  }
  if (!localDisks && mayHaveLocalDisks(state.index, workload)) {
    return obstacle(
      'LOCAL_DISKS',
      'has disks that are not known to be on shared storage, and a move copies those; set migration.localDisks to allow that',
    );
  }
  return undefined;
}

/** Why it cannot start another move. */
export function movingObstacle({ state }: Context, position: number): Violation | undefined {
  const { id } = state.snapshot.workloads[position]!;
  if (state.ledger.reservations.size > 0 && state.ledger.alterationsOf(id).length > 0)
    return obstacle('ALTERING', 'is being resized or started, and has yet to warm up');
  return state.ledger.isMoving(id)
    ? obstacle('MIGRATING', 'is already being moved, or no snapshot has shown its last move yet')
    : undefined;
}

/** Why it is left alone unless its node is being emptied. */
export function restingObstacle({ state, now }: Context, position: number): Violation | undefined {
  const { id, balancedBy, usedCpuCores, usedMemoryMiB } = state.snapshot.workloads[position]!;
  if (balancedBy !== undefined) return obstacle('BALANCED_BY_BACKEND', `is left to ${balancedBy}`);
  if (usedCpuCores === null || usedMemoryMiB === null) {
    return obstacle('UNKNOWN_FIGURES', 'does not report its use');
  }
  if (state.isReserved(position)) return obstacle('WARMING_UP', 'is still under its reservation');
  const { workloadCooldowns } = state.ledger;
  const cooldown = workloadCooldowns.size === 0 ? undefined : workloadCooldowns.get(id);
  if (cooldown && cooldown.until > now) {
    const seconds = Math.ceil((cooldown.until - now) / 1000);
    return obstacle(
      'WORKLOAD_COOLDOWN',
      `is cooling down for ${seconds} s more (${cooldown.reason})`,
    );
  }
  return undefined;
}

/** The workloads that have to leave a node for it to be empty. */
export function workloadsToLeave({ state }: Context, node: number): number[] {
  return state.index.workloadsOn[node]!.filter((position) => {
    const workload = state.snapshot.workloads[position]!;
    return workload.state !== 'finished' && !workload.system;
  });
}

/** Partners are all held by the first obstacle to any of them. */
export function partnerObstacle(
  context: Context,
  members: readonly number[],
  position: number,
  obstacleTo: (position: number) => Violation | undefined,
): Violation | undefined {
  const own = obstacleTo(position);
  if (own) return own;
  for (const member of members) {
    const theirs = member === position ? undefined : obstacleTo(member);
    if (!theirs) continue;
    const name = context.state.index.workloadName(member);
    return obstacle('PARTNER_STAYS', `must stay with ${name}, which ${theirs.problem}`);
  }
  return undefined;
}
