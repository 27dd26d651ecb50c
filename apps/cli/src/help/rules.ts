import type { Topic } from './topic.js';

export const RULES: Topic = {
  heading: 'Cordons and rules',
  commands: {
    cordon: {
      examples: ['berth cordon pve2 --cluster demo --reason "new disks"'],
      notes: [
        'A cordoned node takes nothing new, and a rebalance by `relieve` moves workloads off it. The backend is not told. It prints the nodes as `berth nodes` does.',
      ],
    },
    uncordon: {
      examples: ['berth uncordon pve2 --cluster demo'],
      notes: ['A cordon that was set in the backend stays.'],
    },
    'rules list': {
      examples: ['berth rules --cluster demo'],
      notes: [
        "It lists the backend's rules, those that a workload was placed with, and those that were set here. The JSON is that of `berth workloads`.",
      ],
    },
    'rules pin': {
      examples: ['berth rules pin db-1 --cluster demo'],
      notes: ['An evacuation leaves a pinned workload behind, and a scale-in keeps its node.'],
    },
    'rules apart': {
      examples: ['berth rules apart web-2 web-3 --group web --cluster demo'],
      notes: [
        'Setting a rule moves nothing. A rebalance mends one that is broken. Rules bind Berth alone, and the backend is not told. A move that a new rule forbids is cancelled, unless the backend has begun it. The JSON of every change of rules is `{ workloads, cancelledActionIds, warnings }`.',
      ],
    },
    'rules together': {
      examples: ['berth rules together api-2 cache-1 --group shop --cluster demo'],
      notes: ["The group's members share a node, and move as one."],
    },
    'rules only-on': {
      examples: ['berth rules only-on db-1 --node pve1 --node pve2 --cluster demo'],
      notes: ['A rebalance moves them off any other node. The list replaces the last one.'],
    },
    'rules clear': {
      examples: ['berth rules clear db-1 --kind pin --cluster demo'],
      notes: ['With neither `--kind` nor `--group`, it clears all that were set here.'],
    },
  },
};
