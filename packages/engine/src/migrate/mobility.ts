// What keeps a workload where it is, whatever the target.
import type { Context } from '../context.js';
import { mayHaveLocalDisks } from '../state/disks.js';

export interface Obstacle {
  readonly code: string;
  /** Completes a sentence that starts with the workload's id. */
  readonly problem: string;
}

const obstacle = (code: string, problem: string): Obstacle => ({ code, problem });

/** Why it cannot move at all. */
export function hardObstacle({ state, policy }: Context, position: number): Obstacle | undefined {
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
  if (workload.kind === 'container' && workload.state === 'running' && !restartContainers) {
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
export function movingObstacle({ state }: Context, position: number): Obstacle | undefined {
  const { id } = state.snapshot.workloads[position]!;
  if (state.ledger.alterationsOf(id).length > 0)
    return obstacle('ALTERING', 'is being resized or started, and has yet to warm up');
  return state.ledger.isMoving(id)
    ? obstacle('MIGRATING', 'is already being moved, or no snapshot has shown its last move yet')
    : undefined;
}

/** Why it is left alone unless its node is being emptied. */
export function restingObstacle({ state, now }: Context, position: number): Obstacle | undefined {
  const { id, balancedBy, usedCpuCores, usedMemoryMiB } = state.snapshot.workloads[position]!;
  if (balancedBy !== undefined) return obstacle('BALANCED_BY_BACKEND', `is left to ${balancedBy}`);
  if (usedCpuCores === null || usedMemoryMiB === null) {
    return obstacle('UNKNOWN_FIGURES', 'does not report its use');
  }
  if (state.isReserved(position)) return obstacle('WARMING_UP', 'is still under its reservation');
  const cooldown = state.ledger.workloadCooldowns.get(id);
  if (cooldown && cooldown.until > now) {
    const seconds = Math.ceil((cooldown.until - now) / 1000);
    return obstacle(
      'WORKLOAD_COOLDOWN',
      `is cooling down for ${seconds} s more (${cooldown.reason})`,
    );
  }
  return undefined;
}

/** A party is held by the first obstacle to any of its members. */
export function partyObstacle(
  context: Context,
  members: readonly number[],
  position: number,
  obstacleTo: (position: number) => Obstacle | undefined,
): Obstacle | undefined {
  const own = obstacleTo(position);
  if (own) return own;
  for (const member of members) {
    const theirs = member === position ? undefined : obstacleTo(member);
    const { id } = context.state.snapshot.workloads[member]!;
    if (theirs) return obstacle('PARTNER_STAYS', `must stay with ${id}, which ${theirs.problem}`);
  }
  return undefined;
}
