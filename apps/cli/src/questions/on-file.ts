import {
  decide,
  QUESTIONS,
  type InputOf,
  type PlanKind,
  type Policy,
  type Selection,
} from '@berth/engine';
import { parseInput } from '@berth/sdk';
import { loadOfflineSetup, readContext, unstoredOrigin } from '../decide/on-file.js';
import type { Plan } from '../plan/plan.js';
import { planInputOf, type PlanFlags, type Question } from './question.js';
import { unstoredPlan } from './unstored.js';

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
  const { kind } = question;
  const { registry, defaultPolicy } = await loadOfflineSetup(flags);
  const policy = withAllowances(defaultPolicy, flags);
  const pluginsFor = (selection?: Selection) =>
    registry.pluginsFor(QUESTIONS[kind].method, policy, selection);
  // The input comes first, so that a bad flag is told before a large file is read.
  const written = await planInputOf(question, flags, 'file', () => pluginsFor().strategy.name);
  const input = parseInput<InputOf<PlanKind>>(QUESTIONS[kind].schema, written);
  const plugins = pluginsFor(input.strategy);

  const context = await readContext(path, registry, policy);
  const { result, plugins: used } = await decide(kind, context, plugins, input);
  return unstoredPlan(unstoredOrigin(used), kind, result.answer);
}
