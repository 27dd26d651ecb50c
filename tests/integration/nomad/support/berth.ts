import { expect } from 'vitest';
import { until } from './cluster.js';

export const namesIn = (plan) => plan.removals.map(({ labels }) => labels.node_name);
export const removalIn = async (berth, plan) => (await berth.decision(plan.id)).removals[0];
export const only = (name) => ({ nodeSelector: { node_name: name } });

/** Berth servers for the real cluster. `newWorld` is what `useWorlds` gave. */
export function berthsFor(nomad, newWorld) {
  function configWith(options = {}, scaleIn = { cooldownSeconds: 0 }) {
    const cluster = { id: 'nomad', connector: 'nomad', pollSeconds: 0.6, policy: { scaleIn } };
    return {
      clusters: [{ ...cluster, options: { ...nomad.options, node_class: 'web', ...options } }],
    };
  }

  return {
    newWorld,
    configWith,
    serve: async (...settings) => (await newWorld()).serve(configWith(...settings)),
    /** Resolves once Nomad has begun to drain the node. */
    async startRemoving(berth, name, input = {}) {
      const plan = await berth.scaleIn('nomad', { ...only(name), ...input });
      expect(namesIn(plan)).toEqual([name]);
      await berth.execute(plan.id);
      await until(
        async () => (await nomad.node(name)).LastDrain?.Meta?.berth_decision_id === plan.id,
      );
      return plan;
    },
  };
}
