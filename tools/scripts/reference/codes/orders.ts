import type { CodeTable } from './table.js';

export const ORDERS: readonly CodeTable[] = [
  {
    heading: 'Why a flavor is not ordered',
    about:
      "A scale-out's `flavors` gives each flavor's fate, and its `unhoused` says why a workload gets no node. A flavor that takes none of the workloads has the code of [a node's refusal](#why-a-node-is-refused), such as `INSUFFICIENT_CPU` or `TAINT`.",
    codes: {
      ORDERED: ['The plan orders nodes of this flavor.'],
      FLAVOR_LIMIT: [
        "The flavor is at its `maxNodes`, counting ordered nodes and the backend's target.",
        'Raise the limit.',
      ],
      POOL_LIMIT: [
        "Its pool is at its `maxNodes`, or the plan's other orders take it there.",
        'Raise the limit.',
      ],
      FLAVOR_COOLDOWN: [
        'An order of it has just failed, or its pool is halted.',
        'Wait, or run `berth cooldowns clear` with `--flavor`.',
      ],
      FLAVOR_UNAVAILABLE: [
        'It is not on offer, as when it is sold out or a subscription.',
        'See the reason, or list another flavor.',
      ],
      ALREADY_FAILED: [
        'It has failed an earlier order for these workloads.',
        'Ask again later, which starts afresh.',
      ],
      NODE_BUDGET: [
        "It is beyond the schedule's budget, or too small to house the work within it.",
        'Raise `scaleOut.schedule.maxNodesPerHour`.',
      ],
      SPREAD: [
        'It is in the wrong domain for a spread group, or its nodes would stay empty.',
        'If one zone is far ahead, scale out again once the others have their nodes.',
      ],
      ZONE_UNKNOWN: [
        'It may come up in any zone, and the workload needs a particular one.',
        'Give the flavor a zone.',
      ],
      NO_FLAVOR_FITS: [
        'The workload fits no flavor. The sentence names the nearest.',
        'List a flavor that takes it.',
      ],
      STILL_PENDING: [
        'The workload still waits, and the node that was bought for it has not helped.',
        'Correct the flavor, and run `berth cooldowns clear` with `--workload`.',
      ],
      DRAINING: [
        'A workload of its size is stopping on a node under drain, so a schedule buys nothing for up to 10 minutes.',
        'Wait for the drain.',
      ],
    },
  },
  {
    heading: 'Why a flavor loses to another',
    about:
      "`priority-flavor-pool` compares the flavors in the order of this table, and one that got no order shows its last loss. The last two codes come from the plan's own orders.",
    codes: {
      FALLBACK_POOL: ['In a fallback, another flavor is in the pool whose order failed.'],
      POOL_PRIORITY: ['Another pool has a higher priority.'],
      FLAVOR_PRIORITY: ['Another flavor has a higher priority.'],
      UNNEEDED_EXTRA: ['It has a GPU that the workloads do not need.'],
      FEWER_WORKLOADS: ['Another houses more of the waiting workloads.'],
      HIGHER_COST: ['Another flavor, or a mix without it, costs less.'],
      MORE_CORES: [
        'It needs more cores, over all its whole machines. Between flavors with no price, a higher cost shows as this or the next.',
      ],
      MORE_MEMORY: ['It needs more memory.'],
      ZONE_BALANCE: ['Another zone has fewer nodes.'],
      TIE: ['Another comes first by pool, flavor and zone.'],
      ZONE_ANTI_AFFINITY: [
        'Other orders put workloads in its zone that the remaining ones must avoid.',
      ],
      ZONE_BOUND: [
        'What it could house fits on nodes that other workloads need in its other zones.',
      ],
    },
  },
];
