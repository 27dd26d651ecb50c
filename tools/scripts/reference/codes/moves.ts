import type { CodeTable } from './table.js';

export const MOVES: readonly CodeTable[] = [
  {
    heading: 'Why a workload stays',
    about:
      "These appear in a plan's `rejections`, `stranded` and `blockers`, and in `berth workloads`. They hold in an evacuation too, unless they speak of a rebalance.",
    codes: {
      PINNED: [
        'The workload is pinned.',
        'Run `berth rules clear`, or take off the tag that pins it.',
      ],
      SYSTEM: ['It belongs to its node. It never moves, and needs no home.'],
      LOCKED: [
        'It has a `lock`, such as a backup or a device that is passed through.',
        'Wait for the lock to end, or remove its cause.',
      ],
      NODE_OFFLINE: ['Its node is offline.', 'Bring the node back.'],
      RUNNING_CONTAINER: [
        'It is a container that a move would restart.',
        'Set `migration.restartContainers`.',
      ],
      LOCAL_DISKS: [
        'It has disks that are local, or may be.',
        'Set `migration.localDisks`, or share or replicate them.',
      ],
      MIGRATING: [
        'It is moving, or no snapshot has shown its last move yet. A resize or a start is refused for this too.',
        'Wait for the move to show.',
      ],
      ALTERING: [
        'It is being resized or started, and has yet to warm up.',
        'Wait, or release the reservation.',
      ],
      SHUT_DOWN: ['A maintenance has shut it down for the service of its node.'],
      PARTNER_STAYS: [
        'It must share a node with a workload that cannot move.',
        'Free the partner, or clear the rule.',
      ],
      NO_HOME: [
        'It has to move, and fits no other node.',
        'See what refuses the other nodes, and make room or add one.',
      ],
      UNKNOWN_FIGURES: [
        'It has no known size or, for a rebalance, no known use.',
        'Look at it in the backend.',
      ],
      RESERVED: [
        'It is reserved on a node that is to be emptied, and has not been created yet.',
        'Wait until it exists, or release the reservation.',
      ],
      BALANCED_BY_BACKEND: [
        "A rebalance leaves it to the backend's own balancer.",
        'Turn that balancer off for it.',
      ],
      WARMING_UP: [
        'A rebalance leaves it alone while it is under its reservation.',
        'Wait for `reservations.warmUpSeconds`.',
      ],
      WORKLOAD_COOLDOWN: [
        'A rebalance leaves it alone, since a move of it ended within `migration.cooldownSeconds`.',
        'Wait, or run `berth cooldowns clear` with `--workload`.',
      ],
      GROUP_MOVING: [
        'A rebalance leaves it alone while another member of its together group is moving.',
        'Wait for that move.',
      ],
      MAX_MIGRATIONS: [
        'It breaks a strict rule, and the rebalance has made all the moves that it may.',
        'Rebalance again, or raise `--max-migrations`.',
      ],
      ON_CORDONED_NODE: [
        'A rebalance could not move it off a cordoned node. This does not make the plan `PARTIAL`.',
        'Run `berth evacuate`, for which the safe limits give way.',
      ],
      SOFT_RULE_BROKEN: [
        'A rebalance could not mend a soft rule that it breaks. This does not make the plan `PARTIAL`.',
      ],
      NOT_TRIED: [
        'A rebalance did not try it, since too many others had nowhere to go.',
        'Make room, and rebalance again.',
      ],
    },
  },
  {
    heading: 'Why a disk stays',
    about: 'These appear in the `rejections` and `stranded` of a storage plan.',
    codes: {
      PINNED: [
        'Its workload is pinned.',
        'Run `berth rules clear`, or take off the tag that pins it.',
      ],
      SYSTEM: ['Its workload belongs to its node.'],
      LOCKED: [
        'Its workload is locked. On Proxmox, what only ties a guest to its node, such as passthrough, holds no disk.',
        'Wait for the lock to end.',
      ],
      RUNNING_CONTAINER: [
        'Its container runs, and Berth stops none for this.',
        'Stop the container.',
      ],
      DISK_LOCKED: [
        'The backend says that it cannot move, as Proxmox does for a guest with snapshots.',
        'Remove the cause that the sentence names.',
      ],
      DISK_SHARED: [
        'Another workload has the same `volumeId` on that storage, and would lose it.',
        'Move it by hand.',
      ],
      STORAGE_UNREACHABLE: [
        'Its node does not reach the storage that it is on.',
        'Bring the storage back on that node.',
      ],
      REPLICATED: ['It is local, and has replicas.'],
      NODE_OFFLINE: ['Its node is offline.', 'Bring the node back.'],
      MIGRATING: ['Another plan moves its workload, or one of its disks.', 'Wait for that move.'],
      ALTERING: [
        'Its workload is being resized or started.',
        'Wait for the reservation to settle.',
      ],
      WARMING_UP: [
        'Its workload is still under its reservation.',
        'Wait for the reservation to settle.',
      ],
      WORKLOAD_COOLDOWN: [
        'A schedule asks, and its workload has just migrated or failed to move.',
        'Wait, or ask for a plan yourself.',
      ],
      TOO_SMALL: ['It would free less than 0.1 GiB, and its storage is not being emptied.'],
      MAX_MOVES: [
        'The plan has made all the moves that it may.',
        'Plan again, or raise `--max-moves`.',
      ],
      UNKNOWN_DISKS: [
        'A workload may have a disk on the storage that is being emptied. It has one that names no storage, or lists none while it is locked or its node is offline.',
        'Look at the storage before you remove it.',
      ],
    },
  },
  {
    heading: 'Why a storage takes no disk',
    about:
      '`berth explain DECISION_ID --workload NAME` gives these for each disk of a storage plan.',
    codes: {
      STORAGE_UNREACHABLE: ["The workload's node does not reach it."],
      STORAGE_CONTENT: [
        'It takes no disks of that kind of workload.',
        'Allow that content in the backend.',
      ],
      UNKNOWN_FIGURES: ['Its size or its use is unknown.', 'Look at it in the backend.'],
      STORAGE_SELECTOR: [
        "It lacks a label of the disk's `storageSelector`, from the inventory or from its placement.",
        "Label it in the policy's `storages`.",
      ],
      STORAGE_LABELS: [
        'It lacks a label that the source has, or has a `tier` that is not known to be as fast.',
        'Name it with `--to`, or see `balanceStorage.tiers` and `ignoreLabels`.',
      ],
      LOCAL_STORAGE: [
        'It is local and the source is shared, so the workload would be tied to its node.',
        'Name it with `--to`.',
      ],
      REPLICATED: ['It is local, and the workload has replicas.'],
      NOT_NAMED: ['The request names its targets, and not this one.', 'Add it with `--to`.'],
      STORAGE_FULL: ['It is above its own limit.', 'Add space, or raise the limit.'],
      INSUFFICIENT_STORAGE: [
        "It has no room for the disk's full size, under `overcommit.storage` if that is set.",
        'Add space.',
      ],
      STORAGE_LIMIT: [
        "The disk's full size would take it above its limit.",
        'Add space, or raise the limit.',
      ],
    },
  },
  {
    heading: 'Why a step is cancelled',
    about:
      "Berth verifies each step again when its plan is executed, and just before it starts. Any rule on this page can cancel it then, and so can these. The action's `failure` has the sentence. In each case, plan again.",
    codes: {
      GONE: ['The workload, the target node or the target storage is no longer there.'],
      MOVED: ['The workload or the disk is no longer where the plan found it.'],
      CHANGED: [
        'The disk has been resized or replaced, or its workload has been renamed and may be another.',
      ],
      STORAGE_CHANGED: ["The workload's disks would now go to other storages on the target."],
      NO_GAIN: [
        'The move would no longer lower the highest loads or the imbalance that it was planned for.',
      ],
      NODE_CHANGED: ['The status of the node that was to go has changed.'],
    },
  },
];
