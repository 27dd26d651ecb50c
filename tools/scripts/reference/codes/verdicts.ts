import type { CodeTable } from './table.js';

export const VERDICTS: readonly CodeTable[] = [
  {
    heading: 'Why a node was not chosen',
    about:
      '`berth explain DECISION_ID --node NODE` and `Query.whyNot` give the code of a rule that the node fails, or one of these.',
    codes: {
      CHOSEN: ['The decision did choose it.'],
      LOWER_SCORE: ['It fits, and another node scored higher.'],
      TIE: ['It did as well as the winner, which has the lower id.'],
      BATCH: ['It was preferred, and was left so that the whole batch fits.'],
      NOT_ITS_NODE: [
        'The workload was resized or started on its own node, or was not free to move.',
      ],
      SOURCE: ['The workload was on it already.'],
      EVACUATED: ['It was being emptied.'],
      NOT_EVACUATED: ['The workload was not on a node that was being emptied.'],
      NOT_RUNNING: ['The workload fits it, but does not run, so moving it changes no load.'],
      HIGHER_IMBALANCE: ["A move there would have left the strategy's objective higher."],
      LOWER_RANK: [
        'It could go, and the scale-in reached its count with nodes that rank before it.',
      ],
      SERVICED: ['An earlier run of the maintenance had serviced it.'],
      NOT_ASKED: ['It was not among the nodes to service.'],
      NO_DISKS: ['No disk of the workload was known.'],
      NOT_AT_ISSUE: [
        'The disk was on no storage that had to lose disks, or was leaving it already.',
      ],
      NOT_CHOSEN: [
        'No rule stood in the way, and the strategy or the search chose otherwise. A flavor or a workload of a scale-out can have this too.',
      ],
    },
  },
  {
    heading: 'Why a cluster was not chosen',
    about: 'A placement by `clusterSelector` gives these in `otherClusters`.',
    codes: {
      MORE_COMPROMISES: ['Its placement would break more soft rules.'],
      LOWER_SCORE: ['Its mean score is lower.'],
      LESS_ROOM: [
        'The scores do not compare, and its chosen nodes would keep a smaller share of their memory free.',
      ],
      TIE: ['It did as well as the winner.'],
      GROUP_ELSEWHERE: [
        'A workload must be together with a group that is in another matching cluster.',
      ],
      NO_FIT: ['The workloads do not fit there.'],
      STRATEGY_FAILED: ['A plugin failed there.'],
      STALE_SNAPSHOT: ['Its snapshot is missing or too old.'],
      FORBIDDEN: ["Its policy does not grant the tenant's token a toleration that was sent."],
      BUSY: ['It did not answer within 5 seconds, or is at a limit on holds.'],
    },
  },
];
