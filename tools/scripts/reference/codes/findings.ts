import type { Finding } from '../../../../packages/engine/dist/index.js';
import type { CodeTable, Entry } from './table.js';

export const FINDINGS: readonly CodeTable[] = [
  {
    heading: 'Findings',
    about:
      "`berth status` and `Query.findings` list what needs attention, each with a fix for its own case. The policy's `findings.ignore` leaves codes out.",
    codes: {
      HISTORY_LOST: [
        'Critical. The log went back in time, after a restore or a failover. Automation is paused.',
        'Make again what was lost, such as cordons, rules and revocations. Then run `berth resume`.',
      ],
      STALE_VIEW: [
        'Critical. The snapshot is missing, or too old to decide on.',
        'Run `berth check`, or push the inventory again.',
      ],
      NODE_OFFLINE: [
        'Critical. A node is offline, and no scale-in removed it. It is only `INFO` if you cordoned the node and nothing ran on it, or if a maintenance has handed it over.',
        'Bring the node back, or take it out of the cluster.',
      ],
      NO_READY_NODE: [
        'Warning. No node is ready, so nothing can be placed or restarted.',
        'Uncordon a node, or add one.',
      ],
      WORKLOADS_STRANDED: [
        'In a scenario, some workloads would have no node.',
        'Try the scenario with more nodes, or lift the rule that it names.',
      ],
      STORAGE_FULL: [
        'Warning. A storage has reached `findings.storageUse`, which is 85% by default. It is critical from 95%.',
        'Run `berth balance-storage`, or add space.',
      ],
      NODE_HOT: [
        "Warning. A node's memory or CPU has reached `findings.nodeLoad`, which is 90% by default. It is critical from 95% of its memory. On Nomad and Kubernetes, requests alone make no node hot.",
        'Run `berth rebalance`, or add a node.',
      ],
      NODE_NEEDED: [
        'Warning. A node that was switched off after a scale-in is needed back.',
        'Switch on the node in `nodeId`.',
      ],
      POOL_HALTED: [
        'Critical. Berth has stopped ordering nodes for a pool, since a call did something else than was meant.',
        'Correct the pool in the backend, and run `berth cooldowns clear` with `--pool`.',
      ],
      MAINTENANCE_HALTED: [
        'Warning. The last maintenance has halted. This stays until you execute another, or cancel it.',
        'Mend the cause, and run `berth maintain --resume`.',
      ],
      ACTION_FAILED: [
        'Warning. An action has failed within the last day, and no later one has succeeded for the same workload, node or pool.',
        'Read why with `berth explain`, mend that, and plan again.',
      ],
      ACTION_STUCK: [
        'Warning. No unfinished action of a plan has changed its status for an hour.',
        'See what it waits for with `berth execute`. Then report the action, or cancel the plan.',
      ],
      WORKLOADS_PENDING: ['Warning. Workloads wait for a node.', 'Run `berth scale-out`.'],
      NO_FAILOVER: [
        'Warning. Some workloads could not restart if their node failed. It is only `INFO` if more room would not help.',
        'Add a node that their rules allow, or share or replicate their disks. `spareNodes` keeps the room free.',
      ],
      RULE_BROKEN: [
        'Warning. A workload breaks a strict rule where it is.',
        'Run `berth rebalance`, or clear the rule.',
      ],
      NODE_UNKNOWN: [
        'Warning. A node does not report its figures, so it takes nothing.',
        'Look at the node in the backend.',
      ],
      CONSTRAINTS_UNCHECKED: [
        'Info. Workloads have constraints that Berth cannot test. It is a warning while one of them waits for a node.',
        'Check those by hand. A scale-in keeps their nodes.',
      ],
      RUNNING_OUT: [
        'Warning. The forecast has something run out within 30 days.',
        'Run `berth forecast`, and add capacity.',
      ],
      WEBHOOK_FAILING: [
        'Warning. A message to a webhook has been failing for 30 seconds, or 5,000 are waiting.',
        'Mend the receiver or its `url`. Messages wait for 3 days.',
      ],
      CHECK_FAILED: [
        'Warning. Berth could not work out the findings, for example because a filter plugin failed.',
        'Mend the cause that it names.',
      ],
      AWAITING_TERMINATION: [
        'Info. A removal waits for you, and its machine costs money meanwhile. Webhooks hear of it after 15 minutes.',
        'Terminate the machine and run `berth report`, or keep it with `berth cancel`.',
      ],
      AWAITING_APPROVAL: [
        'Info. A schedule recommends a plan.',
        'Look at it with `berth explain`, and execute or cancel it.',
      ],
      AUTOMATION_PAUSED: [
        'Info. A schedule in `auto` mode, or a maintenance, is paused.',
        'Run `berth resume` when the reason has passed.',
      ],
    } satisfies Record<Finding['code'], Entry>,
  },
];
