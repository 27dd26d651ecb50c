import { PluginFailure } from '../plugins/runner.js';
import type { Stale } from './steps.js';

/** A plugin that fails while steps are verified makes all of them stale. */
export function blamingPlugins<Found>(steps: readonly unknown[], verifying: Promise<Found[]>) {
  return verifying.catch((error: unknown): Stale[] => {
    if (!(error instanceof PluginFailure)) throw error;
    return steps.map(() => ({ reason: error.message }));
  });
}
