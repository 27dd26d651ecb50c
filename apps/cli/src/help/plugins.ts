import type { Topic } from './topic.js';

export const PLUGINS: Topic = {
  heading: 'Plugins and strategies',
  commands: {
    'plugin new': {
      examples: ['berth plugin new my-filter --kind filter'],
      notes: ['The folder must not exist. The plugin works as it is, with nothing to install.'],
    },
    'plugin test': {
      examples: ['berth plugin test ./my-filter --options \'{"largeGiB": 8}\''],
      notes: [
        'A plugin that hangs, exits or exhausts 512 MiB of heap is stopped, and that failure is then the only result. Its logging goes to stderr. The JSON is `{ ok, plugin, results: [{ subject, check, status, seed, problem, fix }] }`.',
      ],
      exitCodes: {
        0: 'No check failed.',
        1: 'A check failed, or there was an error.',
      },
    },
    simulate: {
      examples: [
        'berth simulate --strategy weighted-score --strategy topsis:cpuWeight=2 --seed 7',
        'berth simulate --nodes 10 --rebalance-every 1h --plugin ./examples/consolidate',
        'berth simulate --inventory lab.yaml --stream lab.jsonl',
      ],
      notes: [
        "It needs no server, and the same flags give the same result. The configuration's `defaultPolicy` applies, without its fallback. Generated arrivals are a Poisson process, and lifetimes are exponential. A refused request is not tried again. A strategy that fails three times is stopped.",
        "`--rebalance-every` or `--place-with` compares rebalancing. So does a `--strategy` that plans moves and does not place or, with no `--strategy`, a `--plugin` that has only such strategies. The interval is in the stream's time. One more rebalance follows the last arrival, and there are at most 100,000 in all.",
        'A recorded stream has one event a line, such as `{"type": "arrive", "workload": {"name": "web-1", "cpuCores": 2, "memoryMiB": 4096}}` or `{"type": "depart", "name": "web-1"}`. A `workload` is written like an inventory\'s pending ones. A `name` is that of an arrival, or the id of a workload in the inventory. An event may have a `tenant`, and an `at` that does not go back, in seconds or as an ISO 8601 time with a zone.',
        "The JSON has `seed`, `nodes`, `arrivals`, `rebalancing` and `strategies`. Each strategy has the figures of the API's `BacktestFigures`, and its `version`, `options`, `stopped`, `firstRefusal` and `firstFailure`. `rebalancing` has `everySeconds` and `placer`. It and each strategy's `plans` are null when placement is compared.",
      ],
      exitCodes: {
        0: 'No strategy failed. Refusals do not count.',
        1: 'A strategy failed, or there was an error.',
      },
    },
  },
};
