// Nodes and storages that are too full.
import { sumBy } from '../collections/collections.js';
import { SLACK } from '../constraints/check.js';
import type { Context } from '../state/context.js';
import { hasFigures } from '../state/snapshot-index.js';
import { formatGiB, formatLoad, listed } from '../text/format.js';
import {
  findingOf,
  findingKey,
  type Finding,
  type OpenFindings,
  type Severity,
} from './finding.js';

/** A finding closes this far below the level at which it opens, so that noise does not toggle it. */
const MARGINS = { cpu: 0.1, memory: 0.05, storage: 0.03 };
const CRITICAL_SHARE = 0.95;
/** CPU comes in bursts. */
const CPU_QUIET_SECONDS = 900;

const RESOURCES = [
  { name: 'memory', margin: MARGINS.memory, size: 'memoryMiB', use: 'usedMemoryMiB' },
  { name: 'CPU', margin: MARGINS.cpu, size: 'cpuCores', use: 'usedCpuCores' },
] as const;

function severityOf(
  share: number,
  level: number,
  margin: number,
  was: Severity | undefined,
): Severity | undefined {
  const reaches = (bound: number, isOpen: boolean) =>
    share + SLACK >= (isOpen ? Math.max(bound - margin, bound / 2) : bound);
  if (!reaches(level, was !== undefined)) return undefined;
  return reaches(CRITICAL_SHARE, was === 'CRITICAL') ? 'CRITICAL' : 'WARNING';
}

/** Loads are as the backend measured them. Room that is only reserved makes no node hot. */
export function hotNodes({ state: { index }, policy }: Context, open: OpenFindings): Finding[] {
  return index.snapshot.nodes.flatMap((node, position) => {
    if (node.status === 'offline' || !hasFigures(node)) return [];
    const was = open.get(findingKey('NODE_HOT', node.id));
    const hot = RESOURCES.flatMap(({ name, margin, size, use }) => {
      const share = node[use]! / node[size]!;
      const severity = severityOf(share, policy.findings.nodeLoad, margin, was);
      if (!severity) return [];
      // A container scheduler packs its nodes on purpose, and requests that stand in for use say nothing of load.
      const running = index.shownOn(position).filter(({ state }) => state === 'running');
      const isAssumed = Math.abs(sumBy(running, (one) => one[size] ?? 0) - node[use]!) <= SLACK;
      return policy.fit.by === 'requests' && isAssumed ? [] : [{ name, share, severity }];
    });
    if (hot.length === 0) return [];
    // Running out of memory kills workloads, and running out of CPU only slows them.
    const memory = hot.find(({ name }) => name === 'memory');
    const loads = hot.map(({ name, share }) => `${name} is at ${formatLoad(share)}`);
    return findingOf('NODE_HOT', node.id, {
      severity: memory?.severity ?? 'WARNING',
      nodeId: node.id,
      message: `${index.nodeName(position)}'s ${loads.join(', and its ')}.`,
      fix: 'Plan a rebalance. If that finds nowhere to move work, add a node or stop some workloads.',
      quietSeconds: memory ? 0 : CPU_QUIET_SECONDS,
    });
  });
}

export function fullStorages({ state: { index }, policy }: Context, open: OpenFindings): Finding[] {
  return index.snapshot.storages.flatMap(({ id, shared, nodeIds, totalGiB, usedGiB, accepts }) => {
    if (!totalGiB || usedGiB === null) return [];
    const nodeId = shared ? null : (nodeIds[0] ?? null);
    const subject = `${id}\n${nodeId ?? ''}`;
    const was = open.get(findingKey('STORAGE_FULL', subject));
    const share = usedGiB / totalGiB;
    const severity = severityOf(share, policy.findings.storageUse, MARGINS.storage, was);
    if (!severity) return [];
    const where =
      nodeId === null ? '' : ` on ${listed(nodeIds.map((one) => index.nodeNameOf(one)))}`;
    return findingOf('STORAGE_FULL', subject, {
      severity,
      nodeId,
      message: `The storage ${id}${where} is ${formatLoad(share)} full, with ${formatGiB(totalGiB - usedGiB, 'down')} free.`,
      fix:
        accepts.length > 0
          ? 'Run `berth balance-storage` to move disks to another storage. Or enlarge it, or delete what is not needed.'
          : 'Enlarge it, or delete what is not needed.',
    });
  });
}
