import type { Topic } from './topic.js';

export const SERVER: Topic = {
  heading: 'The server',
  commands: {
    serve: {
      examples: ['berth serve --demo', 'berth serve --config /etc/berth/berth.yaml --port 8080'],
      notes: [
        'It checks the configuration, starts the database and the server, and prints a banner on stdout with their addresses and the data folder. Logs are JSON lines on stderr. SIGHUP reloads the configuration. SIGINT and SIGTERM stop the server, and then the demos and the private Postgres.',
        'A generated admin token is kept in the data folder as `admin-token`, with mode 0600. To replace it, delete that file and restart. On a terminal, the banner shows it, with links that sign in. Anywhere else the banner names the file instead, unless the server has neither a configuration file nor a `DATABASE_URL` and runs only the demo. A token from `BERTH_ADMIN_TOKEN` is never printed.',
        'Each demo cluster is a simulated backend on loopback, read by the real connector and labelled `demo: "true"`. `demo` is Proxmox, with unevenly loaded nodes, templates, an NFS storage at 90%, and a schedule that recommends rebalances. `demo-nomad` has seven nodes in two priced pools, two of them idle, a job that waits for room, and a schedule that recommends scale-ins. `demo-cce` has twelve pending pods, a preferred flavor that sells out once it is ordered, and a node to spare in the pool `batch`.',
        'The demo backends are new at each start, while the database keeps the history. So a start cancels the plans of `demo-nomad` and `demo-cce` that were under way, and clears their cooldowns. A simulated client fills the orders of `demo-nomad`. Its nodes have no machine to terminate, so one whose removal you report stays listed as `DRAINING`. `NOMAD_*` variables do not apply to it.',
      ],
    },
    check: {
      examples: ['berth check'],
      notes: [
        "It loads the configuration and the plugins, and tests each cluster's connection and privileges. It connects to `DATABASE_URL`, or else looks for Postgres's programs. It also reads any sign-in provider and TLS certificate. It changes nothing, and needs no server.",
        'The JSON is `{ ok, findings: [{ subject, level, message, fix }] }`, with `fix` only where there is one.',
      ],
      exitCodes: {
        0: 'Nothing worse than a warning was found.',
        1: 'An error was found.',
      },
    },
    replicas: {
      examples: ['berth replicas'],
      notes: [
        "It prints the error of each reload that failed. It needs an operator's token that covers every cluster.",
      ],
      exitCodes: {
        0: 'No reload has failed.',
        1: 'The last reload of some replica has failed, or there was an error.',
      },
    },
    'cluster list': {
      examples: ['berth cluster list', 'berth cluster list --removed'],
    },
    'cluster policy': {
      examples: ['berth cluster policy demo'],
    },
    'cluster delete': {
      examples: ['berth cluster delete lab --cancel-work'],
      notes: [
        'It is refused while the cluster is in the configuration, or has active reservations or unfinished actions. Stop the program that pushes first, since a push under the same id starts an empty cluster. Tokens that were limited to the id cover that one too.',
      ],
    },
    'token create': {
      examples: ['berth token create portal --role placer --cluster demo --expires 90d'],
      notes: ["The secret is shown only this once. A tenant's token is an auditor or a placer."],
    },
    'token list': {
      examples: ['berth token list'],
      notes: ["It shows each token's expiry and last use."],
    },
    'token revoke': {
      examples: ['berth token revoke portal'],
    },
  },
};
