import type { CodeTable } from './table.js';

export const REMOVALS: readonly CodeTable[] = [
  {
    heading: 'Why a node is kept',
    about:
      "These appear in the `rejections` of a scale-in or a consolidation. Every rule applies before the count does, so a node that cannot go is skipped for the next. A maintenance's `blockers` use some of them too.",
    codes: {
      NODE_SELECTOR: ['The node is not among those that the `nodeSelector` chooses.'],
      OTHER_POOL: ['It is not in the pool that the request names.'],
      NODE_OFFLINE: ['It is offline.', 'Bring it back, or remove it by hand.'],
      NODE_JOINING: ['It is not usable yet.', 'Wait for it.'],
      NODE_DRAINING: ['It is being drained, or Berth is removing it or has removed it.'],
      NODE_CORDONED: ['It is cordoned.', 'Uncordon it, or set `scaleIn.includeCordoned`.'],
      RESTORING: ['It is being put back after an earlier removal.', 'Wait for that.'],
      PROTECTED: [
        'It is protected, or the connector could not safely delete its machine.',
        'Lift the cause that the sentence names.',
      ],
      PINNED: ['It has a workload that is pinned, running or not.', 'Clear the pin.'],
      LOCKED: [
        'It has a workload with a `lock`, running or not. Nomad and Kubernetes lock what must stay.',
        'Lift the cause that the sentence names.',
      ],
      LOCAL_DISKS: [
        'It has a workload with local disks, or with a disk on a storage that is not listed.',
        'For a live workload, set `migration.localDisks`.',
      ],
      RUNNING_CONTAINER: [
        'On a hypervisor, it has a container that a move would restart.',
        'Set `migration.restartContainers`.',
      ],
      UNCHECKED: [
        'It has a workload with a constraint that Berth cannot test. This holds only while fit is required.',
        'Check the constraint by hand, and use `--no-require-fit`.',
      ],
      UNKNOWN_FIGURES: [
        'It has no known size, or has a live workload with none.',
        'Look at it in the backend.',
      ],
      RESERVED: ['It holds a reservation.', 'Wait for that to settle, or release it.'],
      MIGRATING: ['It has a part in a migration or a disk move.', 'Wait for the move.'],
      RECEIVING: ['It holds room for the work of another removal.', 'Wait for that removal.'],
      JUST_BOUGHT: ['It came with an order whose workloads still wait.', 'Wait for them to start.'],
      MAINTENANCE: ['A maintenance is under way.', 'Wait for its end.'],
      MUST_STAY_UP: [
        'The cluster cannot do without it now, as for the quorum.',
        'Mend the cause that the sentence names.',
      ],
      OTHER_NODE_OFFLINE: [
        'A maintenance does not take it down while another node is offline, even one that you switched off.',
        'Bring the other node back.',
      ],
      REMOVAL_FAILED: [
        "A schedule's removal of it failed. It is kept for an hour, and twice as long after each further failure, up to a week.",
        'Mend the cause, and run `berth cooldowns clear` with `--node`.',
      ],
      POOL_COOLDOWN: [
        'Its pool has just shrunk.',
        'Wait, or run `berth cooldowns clear` with `--pool`.',
      ],
      POOL_UNSETTLED: [
        "Its pool has a node whose status is in `scaleIn.waitFor`. Berth's own drains do not count.",
        'Wait for that node.',
      ],
      POOL_MINIMUM: [
        "It is needed for its pool's `minNodes`, which counts ready nodes only, and is 1 unless it is given.",
        'Lower `minNodes`.',
      ],
      KEPT_BY_STRATEGY: [
        'It is not one that the strategy removes.',
        'Use another strategy, such as `least_busy`.',
      ],
      WORK_DOES_NOT_FIT: ['Its work has no room on the nodes that stay.'],
      SPARE_NODES: ['It is needed for `spareNodes`.', 'Lower `spareNodes`.'],
    },
  },
  {
    heading: 'Why a consolidation keeps a node',
    about:
      'These come on top of the rules of a scale-in. `berth explain DECISION_ID --node NODE` names the one that kept a node.',
    codes: {
      NO_PRICE: ['The node has no known price, although others have.', 'Price its flavor.'],
      WORK_PENDING: ['It has room that a pending workload can take.'],
      LAST_IN_ZONE: [
        'It is the last ready node of its zone, and no cheaper one can take its place there.',
        'Turn `consolidate.keepZones` off.',
      ],
      NEW_NODE: [
        'The new node that could take its work has a lower priority, or may come up in any zone.',
        'Give that flavor a zone, or the same priority.',
      ],
      NOT_WORTH_IT: [
        'It costs too little for the work that would be disturbed.',
        'Lower `consolidate.disruptionHours`, or raise `paybackHours`.',
      ],
      DISRUPTION_BUDGET: [
        'It would take the plan past `maxNodes` or `maxWorkloads`.',
        'Plan again afterwards, or raise those.',
      ],
      NOT_UNNEEDED: [
        "It has not been unneeded for long enough. Only a schedule's plans have this.",
        'Wait, or run `berth consolidate` yourself.',
      ],
    },
  },
];
