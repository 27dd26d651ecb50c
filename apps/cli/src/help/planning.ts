import { PLAN_EXIT_CODES, type Topic } from './topic.js';

export const PLANNING: Topic = {
  heading: 'Placing and planning',
  commands: {
    place: {
      examples: [
        'berth place --inventory cluster.yaml --cpu 2 --memory 4GiB --disk 20GiB',
        'berth place --cluster demo --name web --cpu 2 --memory 4GiB --template debian-13',
        'berth place --cluster demo --count 3 --cpu 1 --memory 2GiB --strategy topsis --preview',
      ],
      notes: [
        "On a file it holds nothing. On a server it holds the capacity, and prints the reservation's id and expiry. Confirm or release the reservation through the API.",
        "In the ranking, a term's heading gives its weight. Its cell gives the points that it adds to the score and, in brackets, the value measured. A batch prints its rankings only with `--top`. Nodes that were passed over are listed by reason, and when none fits, the nearest miss is named.",
        "The JSON has the fields of the API's `PlaceDecision`. On a file, `id` and `clusterId` are null, and so is the `id` of a preview.",
      ],
      exitCodes: {
        0: 'Every workload has a node.',
        1: 'There was an error.',
        2: 'The outcome is `NO_FIT`.',
      },
    },
    rebalance: {
      examples: [
        'berth rebalance --inventory cluster.yaml',
        'berth rebalance --cluster demo --max-migrations 3 --execute',
      ],
      notes: [
        "Nothing moves without `--execute`. A step's gain is how much it lowers the strategy's objective, and partners share a step. Above 20 nodes, the bars show those that change and the 10 busiest of the rest. The JSON is the API's `MigrationDecision`.",
      ],
      exitCodes: PLAN_EXIT_CODES,
    },
    evacuate: {
      examples: ['berth evacuate pve3 --cluster demo --execute'],
      notes: [
        "Executing the plan cordons the nodes, until `berth uncordon`. A plan that strands workloads is only stored, unless you add `--allow-partial`. With `--execute`, it ends by saying whether the nodes are empty now, and exits with 2 if a workload is still there. The JSON is the API's `MigrationDecision`.",
      ],
      exitCodes: PLAN_EXIT_CODES,
    },
    maintain: {
      examples: [
        'berth maintain pve3 pve1 --cluster fra1',
        'berth maintain --cluster fra1 --reboot --run ./patch-node.sh',
      ],
      notes: [
        "Alone, it previews every node's turn and changes nothing. With `--run`, it executes the maintenance, and runs your command on this machine once for each node. An exit code other than 0 halts the maintenance. With `--execute` instead, it returns when the first node is yours.",
        "Your command gets `BERTH_NODE`, `BERTH_NODE_ID`, `BERTH_CLUSTER_ID`, `BERTH_DECISION_ID` and `BERTH_ACTION_ID`, and not Berth's token.",
        "After a crash, give the same command again. It goes on with a maintenance that is under way, and resumes one that has halted within the last day. Once one has finished, the same command begins a new one. The JSON is the API's `MaintenanceDecision`.",
      ],
      exitCodes: {
        0: 'No node is blocked, and nothing has halted. A failed move that was made up for does not count.',
        1: 'The maintenance halted or was cancelled, or there was an error.',
        2: 'A node is blocked.',
      },
    },
    'balance-storage': {
      examples: [
        'berth balance-storage --cluster demo --execute',
        'berth balance-storage --cluster demo --empty local-lvm --node pve2 --to ceph',
      ],
      notes: [
        "The workloads stay on their nodes and keep running. Without `--node`, a local storage is emptied on every node. The JSON is the API's `StorageDecision`.",
      ],
      exitCodes: PLAN_EXIT_CODES,
    },
    'scale-in': {
      examples: [
        'berth scale-in --inventory pools.yaml',
        'berth scale-in --cluster demo-nomad --count 2 --selector node_class=web --execute',
      ],
      notes: [
        'With `--execute`, it follows the drains until each node is `AWAITING_CLIENT`. It then prints the `berth report` command to run once the machine is terminated. On a pushed cluster you drain the nodes as well. Where Berth deletes machines, it follows them until they are gone. A `PARTIAL` plan is executed for the nodes that it has.',
        "Long lists are cut at 20 rows. The JSON is the API's `ScaleInDecision`, and has them all.",
      ],
      exitCodes: PLAN_EXIT_CODES,
    },
    'scale-out': {
      examples: [
        'berth scale-out --cluster demo-cce --execute',
        'berth scale-out --cluster demo-cce --cpu 2 --memory 4GiB --count 10',
        'berth scale-out --cluster demo-cce --pool memory --flavor m7.2xlarge.8 --count 2',
      ],
      notes: [
        'With `--execute`, it follows the orders and their fallbacks until all have ended. A `PARTIAL` plan is executed too. An order that falls back is judged by its fallback, so the exit code is 0 if that delivers, and 2 if it leaves workloads unhoused.',
        "The JSON is the API's `ScaleOutDecision`. It adds `fallbacks`, a flat list of the decisions that its shortfalls led to, each after its parent.",
      ],
      exitCodes: PLAN_EXIT_CODES,
    },
    consolidate: {
      examples: [
        'berth consolidate --inventory cluster.json --prices prices.yaml',
        'berth consolidate --cluster demo-cce --max-nodes 1 --execute',
      ],
      notes: [
        "On a saved file, run it without `--prices` first, and it lists the types to price. A month is 730 hours. With `--execute`, it follows the orders and then the drains, and prints a `berth report` command for each step that awaits you. The JSON is the API's `ConsolidationDecision`, whose figures are for an hour.",
      ],
      exitCodes: PLAN_EXIT_CODES,
    },
  },
};
