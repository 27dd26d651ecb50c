import type { Plugins, Runner } from '@berth/engine';
import type { Pace } from './pace.js';

/** Rests between the steps of a long batch, so that other requests are served meanwhile. The answer is the same. */
export function paced(plugins: Plugins, pace: Pick<Pace, 'rest'>): Plugins {
  const { runner, fallback } = plugins;
  let steps = 0;
  const ask: Runner['ask'] = async (...question) => {
    // A single placement never waits for a turn.
    if (steps++ > 0) await pace.rest();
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
    fallback: fallback && (() => paced(fallback(), pace)),
  };
}
