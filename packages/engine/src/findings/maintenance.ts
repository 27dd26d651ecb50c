// What a maintenance adds to the findings, and what it makes less urgent.
import { isMaintaining, servicesIn } from '../actions/maintenance.js';
import { maintenanceUnderWay } from '../plan/downtime.js';
import type { Context } from '../state/context.js';
import { findingOf, type Finding, type OpenFindings } from './finding.js';

export function haltedMaintenance({ state }: Context): Finding[] {
  const { decisionId, end } = state.ledger.maintenance ?? {};
  if (end?.status !== 'HALTED') return [];
  const finding = findingOf('MAINTENANCE_HALTED', decisionId!, {
    severity: 'WARNING',
    decisionId,
    message: `A maintenance did not finish. ${end.reason}`,
    fix: `Mend the cause, and run \`berth maintain --resume\` for the nodes that are left. To leave it unfinished, run \`berth cancel ${decisionId}\`.`,
  });
  return [finding];
}

/** What a maintenance is expected to bring about is still listed, and nobody is told of it. */
export function asExpected(context: Context, finding: Finding, open: OpenFindings): Finding {
  const { state, policy } = context;
  const maintenance = maintenanceUnderWay(context);
  if (!maintenance) return finding;
  const { decisionId } = maintenance;
  const { timeoutSeconds, returnSeconds } = policy.maintenance;
  const quiet = {
    severity: 'INFO',
    decisionId,
    quietSeconds: timeoutSeconds + returnSeconds,
  } as const;

  // One that was open before the maintenance is none of its doing.
  if (
    finding.code === 'NO_FAILOVER' &&
    isMaintaining(context) &&
    open.get(finding.key) !== 'WARNING'
  )
    return { ...finding, ...quiet, message: `${finding.message} A maintenance is under way.` };

  const service = servicesIn(context).find(
    ({ nodeId, offeredAt }) => nodeId === finding.nodeId && offeredAt !== undefined,
  );
  if (!service || (finding.code !== 'NODE_OFFLINE' && finding.code !== 'NODE_UNKNOWN'))
    return finding;
  const named = [...maintenance.mayStayIds, ...maintenance.mayShutDownIds];
  if (!finding.workloadIds.every((id) => named.includes(id))) return finding;
  return {
    ...finding,
    ...quiet,
    message: `${finding.message} It was handed over for service.`,
    fix: `Nothing. Berth uncordons ${state.index.nodeNameOf(service.nodeId)} once its service is reported and it is back.`,
  };
}
