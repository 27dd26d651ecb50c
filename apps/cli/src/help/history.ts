import type { Topic } from './topic.js';

export const HISTORY: Topic = {
  heading: 'The history',
  commands: {
    history: {
      examples: [
        'berth history --cluster demo --outcome no-fit --from 7d',
        'berth history --workload web',
        'berth history --count-by strategy,outcome --per day --time-zone Europe/Berlin',
      ],
      notes: [
        'It prints the latest entries, oldest first. A flag that filters only decisions, or only events, chooses that list. The JSON is `{ nodes, pageInfo }`, newest first, or a list of counts.',
      ],
    },
    explain: {
      examples: [
        'berth explain DECISION_ID',
        'berth explain DECISION_ID --node pve2 --workload web',
      ],
      notes: [
        'It shows who asked, what was chosen and why, and what became of it. With `--node`, it gives the rule or the score gap that ruled that node out. With `--workload` alone, it asks about the node that the workload got.',
      ],
    },
    replay: {
      examples: ['berth replay DECISION_ID --strategy topsis'],
      notes: ['It lists the choices that differ.'],
      exitCodes: {
        0: 'The answer is identical.',
        1: 'A plugin is missing, or there was an error.',
        2: 'The answer differs.',
      },
    },
    backtest: {
      examples: [
        'berth backtest --cluster demo --strategy weighted-score --option cpuWeight=1 --from 30d',
        'berth backtest --cluster demo --strategy consolidate --plugin ./examples/consolidate',
      ],
      notes: [
        'It prints its progress on stderr, and then what happened beside what the strategy would have done. It waits through a server restart. Ctrl-C cancels the backtest.',
        "With `--plugin`, the backtest runs on this machine, and the server stores nothing of it. Its `id` is then null, a server restart ends it, and the command has to be of the server's release. The options are those of `--option` alone, never the policy's. The plugins of `--config` are loaded too, and the filters of the cluster's policy have to be among those loaded.",
      ],
    },
    'audit export': {
      examples: [
        'berth audit export --of decisions --from 2026-03-01 --output march.csv',
        'berth audit export --of placements --tenant acme --output acme.csv',
      ],
      notes: [
        "Placements have a row for each workload, and are the only export that a tenant's token may ask for. A new output file has mode 0600. One that exists is replaced, and keeps its mode. A stream that breaks off exits with 1, so use `set -o pipefail` in a pipe.",
      ],
    },
    'audit verify': {
      examples: [
        'berth audit verify --save-heads heads.json',
        'berth audit verify --heads heads.json',
      ],
      notes: [
        "Keep the heads where the database's owner cannot change them, since only they show a history that was written anew. For `--database-url`, the role must be able to read the tables, and not only the `audit` views.",
      ],
      exitCodes: {
        0: 'The history is intact.',
        1: 'It could not be checked.',
        2: 'It is not intact.',
      },
    },
  },
};
