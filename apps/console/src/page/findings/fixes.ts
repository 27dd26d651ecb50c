// What the console calls each finding, and where it is mended.
import type { Finding } from '../api/findings';
import { words } from '../format';
import { paths } from '../paths';
import { planFormPath } from '../plan/request/address';
import type { PlanName } from '../plan/request/requests';
import { scenarioPath } from './scenario-path';

export interface Fix {
  readonly label: string;
  readonly to: string;
  /** It opens a form that only an operator can send. */
  readonly isChange?: boolean;
}

type FixOf = (finding: Finding) => Fix | false;

const node: FixOf = ({ clusterId, nodeId }) =>
  nodeId !== null && { label: 'Open the node', to: paths.node(clusterId, nodeId) };

const workload: FixOf = ({ clusterId, nodeId, workloadIds: [first, second] }) =>
  second !== undefined && nodeId !== null
    ? {
        label: 'See the workloads',
        to: paths.cluster(clusterId, { tab: 'workloads', node: nodeId }),
      }
    : first !== undefined && { label: 'Open the workload', to: paths.workload(clusterId, first) };

const loss: FixOf = ({ clusterId, nodeId }) =>
  nodeId !== null && { label: 'Try losing the node', to: scenarioPath(clusterId, nodeId) };

const plan =
  (label: string): FixOf =>
  ({ decisionId }) =>
    decisionId !== null && { label, to: paths.plan(decisionId) };

const tab =
  (name: string, label: string): FixOf =>
  ({ clusterId }) => ({ label, to: paths.cluster(clusterId, { tab: name }) });

/** The server advises a kind of plan only where the cluster has the pools or storages for it. */
const form =
  (name: PlanName, label: string): FixOf =>
  ({ clusterId, fix }) =>
    fix?.includes(name) === true && { label, to: planFormPath(clusterId, name), isChange: true };

const cluster: FixOf = ({ clusterId }) => ({
  label: 'Open the cluster',
  to: paths.cluster(clusterId),
});

const rebalance = form('rebalance', 'Plan a rebalance');
const automation = tab('automation', 'Open the schedules');

interface Kind {
  readonly title: string;
  /** The best comes first. */
  readonly fixes: readonly FixOf[];
  /** Takes the place of the server's advice, where that is a command for the command line. */
  readonly advice?: string;
}

const KINDS: Readonly<Record<string, Kind>> = {
  HISTORY_LOST: { title: 'History was lost', fixes: [automation] },
  STALE_VIEW: { title: 'The snapshot is out of date', fixes: [cluster] },
  NODE_OFFLINE: { title: 'A node is offline', fixes: [node] },
  NO_READY_NODE: { title: 'No node is ready', fixes: [cluster] },
  WORKLOADS_STRANDED: { title: 'Workloads have no node', fixes: [] },
  STORAGE_FULL: {
    title: 'A storage is filling up',
    fixes: [form('balance-storage', 'Plan disk moves'), tab('capacity', 'See the storages')],
    advice: 'Move disks off it, enlarge it, or delete what is not needed.',
  },
  NODE_HOT: { title: 'A node is hot', fixes: [rebalance, node] },
  NODE_NEEDED: { title: 'A node is needed back', fixes: [node] },
  POOL_HALTED: { title: 'A pool is halted', fixes: [tab('automation', 'Open the cooldowns')] },
  MAINTENANCE_HALTED: {
    title: 'A maintenance has halted',
    fixes: [plan('Open the maintenance')],
    advice: 'Mend the cause and resume it, or cancel it.',
  },
  ACTION_FAILED: {
    title: 'A plan has failed',
    fixes: [plan('Open the plan')],
    advice: 'Mend the cause and plan again.',
  },
  ACTION_STUCK: {
    title: 'A plan is stuck',
    fixes: [plan('Open the plan')],
    advice: 'See to what it waits for, or cancel it.',
  },
  WORKLOADS_PENDING: {
    title: 'Workloads are pending',
    fixes: [form('scale-out', 'Plan a scale-out'), tab('workloads', 'See what waits')],
  },
  NO_FAILOVER: { title: 'No failover', fixes: [loss, workload] },
  RULE_BROKEN: { title: 'A rule is broken', fixes: [rebalance, workload] },
  NODE_UNKNOWN: { title: 'A node has no figures', fixes: [node] },
  CONSTRAINTS_UNCHECKED: {
    title: 'Some constraints are not checked',
    fixes: [tab('workloads', 'See the workloads')],
  },
  RUNNING_OUT: {
    title: 'Capacity is running out',
    fixes: [tab('capacity', 'See the forecast'), tab('scenario', 'Try a scenario')],
  },
  WEBHOOK_FAILING: { title: 'A webhook is failing', fixes: [cluster] },
  CHECK_FAILED: { title: 'The check has failed', fixes: [cluster] },
  AWAITING_TERMINATION: {
    title: 'A node awaits termination',
    fixes: [plan('Open the plan'), node],
    advice: 'Remove the machine and report that, or cancel the plan to keep it.',
  },
  AWAITING_APPROVAL: {
    title: 'A plan awaits approval',
    fixes: [plan('Review the plan')],
    advice: 'Nothing changes until an operator executes it.',
  },
  AUTOMATION_PAUSED: {
    title: 'Automation is paused',
    fixes: [automation],
    advice: 'Resume it once the reason has passed.',
  },
};

export function describeFinding(finding: Finding) {
  const kind: Kind = KINDS[finding.code] ?? { title: words(finding.code), fixes: [cluster] };
  return {
    title: kind.title,
    advice: kind.advice ?? finding.fix,
    fixes: kind.fixes.map((fixOf) => fixOf(finding)).filter((fix) => fix !== false),
  };
}
