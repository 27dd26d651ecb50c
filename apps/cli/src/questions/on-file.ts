import {
  evacuate,
  evacuateInputSchema,
  rebalance,
  rebalanceInputSchema,
  scaleIn,
  scaleInInputSchema,
  scaleOut,
  scaleOutInputSchema,
  withFallback,
  type Plugins,
  type Policy,
  type Context,
  type Selection,
} from '@berth/engine';
import { parseInput, type z } from '@berth/sdk';
import { loadOfflineSetup, readContext, unstoredOrigin } from '../decide/on-file.js';
import { blameFlags } from '../flags/blame.js';
import { KINDS } from '../plan/kinds.js';
import type { Plan } from '../plan/plan.js';
import { planInputOf, type PlanFlags, type Question } from './question.js';
import { unstoredMigrations, unstoredScaleIn, unstoredScaleOut } from './unstored.js';

/** Checks the input at once, and plans later: a bad flag is told before a large file is read. */
function planner<Input extends { readonly strategy?: Selection }>(
  schema: z.ZodType<Input>,
  plan: (context: Context, plugins: Plugins, input: Input) => Promise<Plan>,
) {
  return (written: object) => {
    const input = parseInput(schema, written);
    const run = (context: Context, plugins: Plugins) => plan(context, plugins, input);
    return { selection: input.strategy, run };
  };
}

const PLANNERS = {
  REBALANCE: planner(rebalanceInputSchema, async (context, plugins, input) => {
    const { answer } = await rebalance(context, plugins, input);
    return unstoredMigrations(unstoredOrigin(plugins), 'REBALANCE', answer);
  }),
  EVACUATE: planner(evacuateInputSchema, async (context, plugins, { nodeIds }) => {
    const answer = await evacuate(context, plugins, nodeIds);
    return unstoredMigrations(unstoredOrigin(plugins), 'EVACUATE', answer);
  }),
  SCALE_IN: planner(scaleInInputSchema, async (context, plugins, input) =>
    unstoredScaleIn(unstoredOrigin(plugins), await scaleIn(context, plugins, input)),
  ),
  SCALE_OUT: planner(scaleOutInputSchema, async (context, plugins, input) =>
    unstoredScaleOut(unstoredOrigin(plugins), await scaleOut(context, plugins, input)),
  ),
};

function withAllowances(policy: Policy, flags: PlanFlags): Policy {
  const migration = {
    ...policy.migration,
    localDisks: flags.allowLocalDisks ?? policy.migration.localDisks,
    restartContainers: flags.allowContainerRestarts ?? policy.migration.restartContainers,
  };
  return { ...policy, migration };
}

/** Plans as a server would on a cluster with no reservations, cooldowns or actions in flight. */
export async function planOnFile(
  path: string,
  question: Question,
  flags: PlanFlags,
): Promise<Plan> {
  const { kind, flagsByField } = question;
  const { registry, defaultPolicy } = await loadOfflineSetup(flags);
  const policy = withAllowances(defaultPolicy, flags);
  const pluginsFor = (selection?: Selection) =>
    registry.pluginsFor(KINDS[kind].question, policy, selection);
  const { run, plugins } = await blameFlags(flagsByField, async () => {
    const written = await planInputOf(question, flags, 'file', () => pluginsFor().strategy.name);
    const { selection, run } = PLANNERS[kind](written);
    return { run, plugins: pluginsFor(selection) };
  });

  const context = await readContext(path, registry, policy);
  const decide = async (chosen: Plugins) => ({ answer: await run(context, chosen) });
  return (await blameFlags(flagsByField, () => withFallback(plugins, decide))).result.answer;
}
