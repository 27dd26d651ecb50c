import type { Topic } from './topic.js';

export const LOOKING: Topic = {
  heading: 'Looking at a cluster',
  commands: {
    status: {
      examples: ['berth status', 'berth status --inventory resources.json --fail-on critical'],
      notes: [
        'It shows five findings of each kind, and `--json` has them all. A file has no actions, schedules or history, so it gives no findings about those.',
      ],
      exitCodes: {
        0: 'It ran, whatever it found.',
        1: 'There was an error.',
        2: 'A finding is as bad as `--fail-on`, or worse.',
      },
    },
    scenario: {
      examples: [
        'berth scenario --cluster demo --lose pve1 --growth 20%',
        'berth scenario --cluster demo --lose pve1 --add 1 --cpu 64 --memory 256GiB --like pve2',
      ],
      notes: [
        "It stores nothing. The lost nodes fail together, and their workloads restart on the others. The JSON is the API's `Scenario`.",
      ],
      exitCodes: {
        0: 'Every workload would have a node.',
        1: 'There was an error.',
        2: 'A workload would have no node.',
      },
    },
    forecast: {
      examples: ['berth forecast --cluster demo'],
      notes: [
        "Berth needs 14 days of a cluster's daily peaks before it gives a date. The JSON is a list of the API's `Forecast`.",
      ],
    },
    nodes: {
      examples: ['berth nodes --cluster demo'],
      notes: [
        "`Promised` is the sizes of a node's live and reserved workloads, as a share of its memory. An unknown figure is `?`, and a column with nothing in it is left out. The JSON is a list of the API's `Node`.",
      ],
    },
    workloads: {
      examples: ['berth workloads --cluster demo --node pve1 --search web'],
      notes: [
        "It shows each workload's node, size, use and rules, and why it cannot move. The JSON is a list of the API's `Workload`.",
      ],
    },
    tenants: {
      examples: ['berth tenants --tenant acme'],
      notes: [
        "It shows the use in all clusters together, and in each. The JSON is a list of the API's `Tenant`.",
      ],
    },
    capacity: {
      examples: ['berth capacity --cluster demo --cpu 2 --memory 4GiB --disk 20GiB'],
      notes: [
        'It counts for each node under the hard rules, and says what runs out first. Soft rules and `loadLimit` do not count.',
      ],
      exitCodes: {
        0: 'At least one more fits.',
        1: 'There was an error.',
        2: 'None fits.',
      },
    },
    inventory: {
      examples: [
        'berth inventory --cluster demo > demo.json',
        'berth inventory --cluster demo --policy > demo-policy.json',
        'berth rebalance --inventory demo.json --config demo-policy.json',
      ],
      notes: [
        "Use the dump to try things offline, or attach it to a report. It has the cordons, the nodes' settings, and each workload's tenant and rules, as if the backend had given them. Under the same policy it gives the same answers. It has no reservations, actions in flight or cooldowns, and a warning says when the cluster has any. With `--inventory`, it turns a saved file into an inventory.",
      ],
    },
  },
};
