// What a maintenance asks of the targets of its moves. None of it binds any other plan.
import type { Context } from '../state/context.js';
import { NO_CHECKS, rule, type Constraint, type Violation } from './check.js';

/** Numbers count as numbers, so 9.10 is newer than 9.2. A version that is unknown ties with any. */
export function compareVersions(a: string | undefined, b: string | undefined): number {
  return a === undefined || b === undefined ? 0 : a.localeCompare(b, 'en', { numeric: true });
}

/** Hypervisors support migration to a newer version, and not back. */
export const noOlderVersion: Constraint = ({ maintaining, state: { index } }, { members }) => {
  const sourceId = maintaining && members[0]!.workload?.nodeId;
  if (sourceId === undefined) return NO_CHECKS;
  const { nodes } = index.snapshot;
  const { version } = nodes[index.nodePosition(sourceId)!]!;
  const check = rule('OLDER_VERSION', (node) => {
    const own = nodes[node]!.version;
    return (
      compareVersions(own, version) < 0 &&
      `runs version ${own}, which is older than the ${version} of ${index.nodeNameOf(sourceId)}`
    );
  });
  return [check];
};

/** For the second move of a workload that is parked, since `noOlderVersion` goes by where the snapshot shows it. */
export function isDowngrade({ maintaining, state }: Context, from: number, to: number): boolean {
  const { nodes } = state.snapshot;
  return maintaining !== undefined && compareVersions(nodes[to]!.version, nodes[from]!.version) < 0;
}

/** A workload on a node that is done need not move again. One whose move has failed tries another node. */
export const servicedFirst: Constraint = ({ maintaining, state: { index } }, { members }) => {
  if (!maintaining) return NO_CHECKS;
  const { servicedIds, setbacks } = maintaining;
  const tried = setbacks
    .filter(({ workloadId }) => members.some(({ id }) => id === workloadId))
    .map(({ toNodeId }) => toNodeId);
  return [
    rule('MOVE_FAILED', (node) => tried.includes(index.nodeId(node)) && 'was tried in vain'),
    rule(
      'NOT_SERVICED',
      (node) => !servicedIds.includes(index.nodeId(node)) && 'has not been serviced',
    ),
  ];
};

/** It is to be started again. A stopped workload is given no memory, so another node might have none for it then. */
export function shutDownObstacle(
  { maintaining, state }: Context,
  position: number,
): Violation | undefined {
  const { id, state: shown } = state.snapshot.workloads[position]!;
  if (shown !== 'stopped' || !maintaining?.stoppedIds.includes(id)) return undefined;
  return { code: 'SHUT_DOWN', problem: 'has been shut down for the service of its node' };
}
