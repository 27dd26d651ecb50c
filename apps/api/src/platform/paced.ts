import type { Plugins, Runner } from '@berth/engine';

const MAX_STRETCH_MS = 50;

/** Calls `pause` between the steps of a long batch, so that other requests are served meanwhile. The answer is the same. */
export function paced(plugins: Plugins, pause: () => Promise<unknown>): Plugins {
  const { runner, fallback } = plugins;
  let since = performance.now();
  const ask: Runner['ask'] = async (...question) => {
    if (performance.now() - since > MAX_STRETCH_MS) {
      await pause();
      since = performance.now();
    }
    return runner.ask(...question);
  };
  return {
    ...plugins,
    runner: {
      ask,
      filter: runner.filter.bind(runner),
      measure: runner.measure.bind(runner),
      objective: runner.objective.bind(runner),
    },
    fallback: fallback && (() => paced(fallback(), pause)),
  };
}
