// Findings about Berth's own work on a cluster: its view, its schedules and its webhooks.
import { findingOf, plural, SCHEDULED, type Context, type Finding } from '@berth/engine';
import type { Session } from '../../store/postgres/session.js';
import type { ClusterRow } from '../../store/repositories/clusters.js';
import { findDecisions } from '../../store/repositories/decisions.js';
import { readLastRound } from '../../store/repositories/schedules.js';
import type { Cluster } from '../clusters/cluster-directory.js';
import { staleness } from '../clusters/freshness.js';
import type { Trouble } from '../webhooks/webhooks.js';

/** A backend may take this long over its first read. */
const FIRST_READ_SECONDS = 60;
const SCHEDULE_NAMES = {
  rebalance: 'rebalance',
  scaleIn: 'scale-in',
  scaleOut: 'scale-out',
  consolidate: 'consolidation',
  balanceStorage: 'storage',
};

export function staleView(cluster: Cluster, row: ClusterRow, now: number): Finding[] {
  const stale = staleness(cluster, row, now);
  if (!stale) return [];
  const finding = findingOf('STALE_VIEW', '', {
    severity: 'CRITICAL',
    message: `Berth decides nothing here, and its other findings may be out of date. ${stale.message}`,
    fix: cluster.pushed
      ? 'Check the program that pushes its inventory.'
      : 'Run `berth check` on the server, which tests the way to the backend and the credentials.',
    quietSeconds: row.observedAt === null && row.error === null ? FIRST_READ_SECONDS : 0,
  });
  return [finding];
}

export function lostHistory({ state }: Context): Finding[] {
  const { pause } = state.ledger;
  if (!pause?.historyLost) return [];
  const finding = findingOf('HISTORY_LOST', '', {
    severity: 'CRITICAL',
    message: `Automation is paused. ${pause.reason}`,
    fix: 'Compare the cluster with its backend. Make the cordons, rules and revocations of that time again, and plan anew what was cancelled. Then run `berth resume`.',
  });
  return [finding];
}

export function pausedAutomation({ state, policy }: Context): Finding[] {
  const { pause, maintenance } = state.ledger;
  const isHeld = maintenance !== undefined && !maintenance.end;
  const hasAuto = SCHEDULED.some((section) => policy[section].schedule.mode === 'auto');
  if (!pause || pause.historyLost || !(hasAuto || isHeld)) return [];
  const finding = findingOf('AUTOMATION_PAUSED', '', {
    severity: 'INFO',
    message: [
      ...(hasAuto ? ['The schedules are paused, and only recommend.'] : []),
      ...(isHeld ? ['The maintenance is paused.'] : []),
      ...(pause.reason ? [`The reason: ${pause.reason}`] : []),
    ].join(' '),
    fix: 'Run `berth resume` once the reason has passed.',
  });
  return [finding];
}

/** A newer plan that replaces a schedule's last one is the same finding. */
export async function plansAwaitingApproval(sql: Session, { id: clusterId, policy }: Cluster) {
  const findings: Finding[] = [];
  for (const section of SCHEDULED.filter((one) => policy[one].schedule.mode !== 'off')) {
    const decisionId = (await readLastRound(sql, { clusterId, section }))?.recommendationId;
    const [decision] = decisionId ? await findDecisions(sql, [decisionId]) : [];
    if (!decision) continue;
    findings.push(
      findingOf('AWAITING_APPROVAL', section, {
        severity: 'INFO',
        decisionId,
        message: `The ${SCHEDULE_NAMES[section]} schedule recommends a plan. ${decision.answer.summary}`,
        fix: `See it with \`berth explain ${decisionId}\`, and then run \`berth execute ${decisionId}\` or cancel it.`,
      }),
    );
  }
  return findings;
}

export function failingWebhook({ name, waiting, problem }: Trouble): Finding {
  return findingOf('WEBHOOK_FAILING', name, {
    severity: 'WARNING',
    message: `The webhook "${name}" is not taking its messages. ${problem}. It has ${plural(waiting, 'message')} waiting.`,
    fix: 'Check the receiver, and its URL in the configuration. Berth keeps trying.',
  });
}

export function failedCheck(problem: string): Finding {
  return findingOf('CHECK_FAILED', '', {
    severity: 'WARNING',
    message: `Berth could not check this cluster, so its other findings may be out of date. ${problem}`,
    fix: "See the server's log.",
  });
}
