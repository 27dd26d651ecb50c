// A maintenance as text for people.
import { formatGiB, nodeNameIn, workloadNameIn } from '@berth/engine';
import { formatShortTable, formatTable, nameAndId, oneLine, paragraphs } from '../output.js';
import { isService, ownStepsOf, type MaintenancePlan, type Service } from './plan.js';

const amount = (gib: number) => (gib > 0 ? formatGiB(gib, 'up') : '-');

function turnsOf(plan: MaintenancePlan): string {
  const rows = ownStepsOf(plan).map((step, at) => [
    String(at + 1),
    isService(step) ? nameAndId(nodeNameIn(step), step.nodeId) : '(levelling)',
    String(step.expectedMoves),
    amount(step.expectedMemoryGiB),
    amount(step.expectedDiskGiB),
  ]);
  const head = ['Step', 'Node', 'Moves', 'Memory to copy', 'Disk to copy'];
  return rows.length > 0 ? formatTable([head, ...rows]) : '';
}

function stayingOf({ services }: MaintenancePlan): string {
  const rows = services.flatMap((service) =>
    service.staying.map((one) => [
      nameAndId(workloadNameIn(one), one.workloadId),
      nodeNameIn(service),
      one.shutDown ? 'is shut down, and started afterwards' : 'stays as it is',
    ]),
  );
  return formatShortTable(['Cannot move', 'Node', 'So it'], rows, 'workload');
}

export function formatBlockers({ blockers }: MaintenancePlan): string {
  const rows = blockers.map(({ nodeName, code, reason }) => [nodeName, code, reason]);
  return formatShortTable(['Blocked', 'Code', 'Why'], rows, 'cause');
}

export function formatMaintenance(plan: MaintenancePlan): string {
  const mayName = plan.blockers.some(({ workloadId }) => workloadId !== null);
  return paragraphs(
    oneLine(plan.summary),
    turnsOf(plan),
    stayingOf(plan),
    formatBlockers(plan),
    mayName ? 'To name such a workload: --may-shut-down NAME, or --may-stay NAME.' : '',
  );
}

function stateOf({ status, history, followingUp, followUp, waitingFor }: Service): string {
  if (status === 'SUCCEEDED')
    return `Serviced. ${followingUp ? `It is cordoned until it is back. ${waitingFor ?? ''}` : followUp}`;
  if (status === 'AWAITING_CLIENT') return 'Handed over.';
  if (status === 'RUNNING') return waitingFor ?? 'It is being emptied.';
  const wasOffered = history.some((change) => change.status === 'AWAITING_CLIENT');
  return wasOffered ? 'Handed over and not reported done, so it stays cordoned.' : 'Not serviced.';
}

/** What state each node is in. */
export function formatNodeStates({ services, blockers }: MaintenancePlan): string {
  const blocked = [...new Set(blockers.map(({ nodeName }) => nodeName))];
  return formatTable([
    ['Node', 'Service', 'State'],
    ...services.map((service) => [nodeNameIn(service), service.status, stateOf(service)]),
    ...blocked.map((name) => [name, '-', 'Blocked, and not serviced.']),
  ]);
}
