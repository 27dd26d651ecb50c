import {
  evacuate,
  evacuateInputSchema,
  rebalance,
  rebalanceInputSchema,
  type Policy,
} from '@berth/engine';
import { parseInput } from '@berth/sdk';
import { loadOfflineSetup, readScene, unstoredOrigin } from '../decide/on-file.js';
import { blameFlags } from '../flags/blame.js';
import type { Plan } from './plan.js';
import { PLAN_FLAGS_BY_FIELD, planInputOf, type PlanFlags, type Question } from './question.js';

function withAllowances(policy: Policy, flags: PlanFlags): Policy {
  const migration = {
    ...policy.migration,
    localDisks: flags.allowLocalDisks ?? policy.migration.localDisks,
    restartContainers: flags.allowContainerRestarts ?? policy.migration.restartContainers,
  };
  return { ...policy, migration };
}

/** Plans as a server would on a cluster with no reservations, cooldowns or moves in flight. */
export async function planOnFile(
  path: string,
  question: Question,
  flags: PlanFlags,
): Promise<Plan> {
  const { kind } = question;
  const { registry, defaultPolicy } = await loadOfflineSetup(flags);
  const policy = withAllowances(defaultPolicy, flags);
  const usualStrategy = () => registry.pluginsFor('migrate', policy).strategy.name;
  const { input, plugins } = await blameFlags(PLAN_FLAGS_BY_FIELD, async () => {
    const written = await planInputOf(question, flags, 'file', usualStrategy);
    const input =
      kind === 'EVACUATE'
        ? parseInput(evacuateInputSchema, written)
        : parseInput(rebalanceInputSchema, written);
    return { input, plugins: registry.pluginsFor('migrate', policy, input.strategy) };
  });

  const scene = await readScene(path, registry, policy);
  const answer = await blameFlags(PLAN_FLAGS_BY_FIELD, async () =>
    'nodeIds' in input
      ? evacuate(scene, plugins, input.nodeIds)
      : (await rebalance(scene, plugins, input)).answer,
  );

  return {
    ...unstoredOrigin(plugins),
    kind,
    ...answer,
    objective: answer.objective === 'blended' ? 'BLENDED' : 'PER_RESOURCE',
    migrations: answer.migrations.map((migration) => ({
      id: null,
      ...migration,
      status: 'PLANNED',
      failure: null,
      history: [],
    })),
  };
}
