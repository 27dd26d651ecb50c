import type { CodeTable } from './table.js';

export const NODES: readonly CodeTable[] = [
  {
    heading: 'Why a node is refused',
    about:
      "These hard rules bind every question and every strategy. A node counts against the first one that it fails, in this order. The codes appear in `rejections`, in a capacity's `limitedBy` and in why-not.",
    codes: {
      QUOTA_EXCEEDED: [
        "The request would pass its tenant's quota, in this cluster or in all. No node is looked at.",
        'See `berth tenants`, and raise the quota or delete workloads.',
      ],
      NODE_OFFLINE: ['The node is offline.', 'Bring it back.'],
      NODE_JOINING: ['It is new, and not usable yet.', 'Wait for it.'],
      NODE_DRAINING: ['It is being drained or removed.'],
      NODE_CORDONED: [
        'The backend or Berth has cordoned it.',
        'Run `berth uncordon`, or lift the cordon in the backend.',
      ],
      UNKNOWN_FIGURES: [
        'Its CPU or memory, total or used, is unknown.',
        'Look at the node in the backend.',
      ],
      NODE_NOT_ALLOWED: [
        'An existing workload is limited to other nodes.',
        'Change the list with `berth rules only-on`.',
      ],
      NODE_SELECTOR: [
        'It lacks a label of the `nodeSelector`.',
        'Label the node, or change the selector.',
      ],
      NODE_AFFINITY: [
        'It matches no term of the `nodeAffinity`.',
        'Label the node, or change the terms.',
      ],
      TAINT: [
        'It has a `NoSchedule` or `NoExecute` taint that is not tolerated.',
        'Give the workload a toleration.',
      ],
      AFFINITY_APART: [
        'It would break a strict rule to be apart, of the workload or of another member of its groups.',
        'Add a node or a zone, or make the rule soft.',
      ],
      AFFINITY_TOGETHER: [
        'It would break a strict rule to be together.',
        'Make room where the group is, or make the rule soft.',
      ],
      HOST_PORT: [
        "One of the workload's host ports is in use or reserved there.",
        'Use another port, or add a node.',
      ],
      NO_TOPOLOGY_LABEL: ['It lacks the label of a spread rule.', 'Label the node.'],
      SPREAD: [
        'Its domain would have too many members of a spread group.',
        'Add room in the other domains, or raise `maxSkew`.',
      ],
      TEMPLATE_UNREACHABLE: [
        'It reaches no template with that id or, failing that, name.',
        'Copy the template to the node, or put it on shared storage.',
      ],
      CPU_MODEL: [
        'A running VM would come to another CPU model.',
        'Give the VM a portable CPU type, or stop it first.',
      ],
      CANNOT_RUN: [
        "The backend excludes the node for this workload, as for a missing bridge or a volume's zone.",
        'Give the node what the sentence names.',
      ],
      NO_REPLICA: [
        'The workload is replicated, and the node has no replica of it.',
        'Replicate it to that node.',
      ],
      OLDER_VERSION: [
        "In a maintenance, its version is older than that of the workload's node.",
        'Service the older node first.',
      ],
      FILTERED: [
        'A filter plugin rules it out.',
        "See the filter's reason, and the policy's `filters`.",
      ],
      INSUFFICIENT_CPU: [
        'The workload has more cores than the node or, by requests, than are left. CPU in use does not count.',
        'Ask for fewer cores, or add a node.',
      ],
      INSUFFICIENT_MEMORY: [
        "The memory that is used, reserved and needed is more than the node's.",
        'Ask for less, rebalance, or add a node.',
      ],
      WORKLOAD_LIMIT: ['It has `maxWorkloads` live workloads already.', 'Add a node.'],
      INSUFFICIENT_EXTRA: [
        'It has too little of an `extra` resource left. Those are never overcommitted.',
        'Add a node that has it.',
      ],
      UNKNOWN_ALLOCATION: [
        'A workload on it has no known size, and either runs or counts toward a ceiling.',
        'Look at that workload in the backend.',
      ],
      CPU_CEILING: [
        "Its workloads' cores, stopped and reserved ones included, would pass its own times `overcommit.cpu`.",
        'Raise `overcommit.cpu`, or add a node.',
      ],
      MEMORY_CEILING: [
        'The same holds for `overcommit.memory`. With no such setting, its memory would be promised twice, which is tested after storage.',
        'Add a node, or set `overcommit.memory` if you overcommit on purpose.',
      ],
      STORAGE_UNREACHABLE: [
        'For some disk, it has no storage with known figures that takes this kind of workload, or not the one that is named.',
        'Name another storage, or attach this one to the node.',
      ],
      INSUFFICIENT_STORAGE: [
        'The disks do not all fit on its storages.',
        'Free some space. For thin storage, see `overcommit.storage`.',
      ],
      SPARE_NODES: [
        'The workload would take room that is kept for `spareNodes`.',
        'Add a node, or lower `spareNodes`.',
      ],
    },
  },
  {
    heading: 'Why a node is avoided',
    about:
      "Each of these soft rules, in this order, drops the nodes that fail it, unless none would be left. One that the winner breaks is listed in the placement's `compromises`. A rebalance never gives one up for balance.",
    codes: {
      NODE_COOLDOWN: [
        'The node was reported at fault within `nodeCooldownSeconds`.',
        'Wait, or run `berth cooldowns clear` with `--node`.',
      ],
      MEMORY_LOAD_LIMIT: [
        'Its memory would pass `loadLimit.memory`.',
        'Add a node, or raise the limit.',
      ],
      CPU_LOAD_LIMIT: ['Its CPU would pass `loadLimit.cpu`.', 'Add a node, or raise the limit.'],
      SOFT_AFFINITY_APART: [
        'It breaks a rule to be apart that has `strict: false`. Groups apply in the order of their names.',
      ],
      SOFT_AFFINITY_TOGETHER: ['It breaks such a rule to be together.'],
      SOFT_TAINT: ['It has a `PreferNoSchedule` taint that is not tolerated.'],
      SPARE_NODES: [
        'Under `spareNodes`, it would be the only node that the workload could restart on.',
      ],
      MOVE_FAILED: ['In a maintenance, a move of this workload to the node has failed already.'],
      NOT_SERVICED: [
        'In a maintenance, the node has not been serviced yet, so the workload would have to move again.',
      ],
    },
  },
];
