// Asks another strategy for a stored plan, and measures both plans by that strategy's objective.
import { parseInput } from '@berth/sdk';
import { decide } from '../decide.js';
import { PluginFailure, type Plugins } from '../plugins/runner.js';
import { Aim } from '../questions/moves/aim.js';
import type { MigrationAnswer } from '../questions/moves/answer.js';
import type { EvacuateInput } from '../questions/evacuate/evacuate.js';
import { QUESTIONS } from '../questions/questions.js';
import type { RebalanceInput } from '../questions/rebalance/rebalance.js';
import type { Context } from '../state/context.js';
import { memberAt } from '../state/member.js';
import type { PastPlan } from './history.js';
import { sampleOf } from './record.js';
import { requireNode } from '../actions/nodes.js';

function unlessPluginFails(error: unknown): undefined {
  if (!(error instanceof PluginFailure)) throw error;
}

export async function comparePlans(context: Context, past: PastPlan, plugins: () => Plugins) {
  const { state, policy } = context;
  const input: RebalanceInput & Partial<EvacuateInput> = parseInput<RebalanceInput | EvacuateInput>(
    QUESTIONS[past.kind].schema,
    past.request,
  );
  const usage = input.usage ?? policy.rebalance.usage;
  const aim = await Aim.of(context, plugins(), usage).catch(unlessPluginFails);
  // A threshold is a value of the objective that it was set for, and says nothing about another.
  const threshold = aim?.own?.name === past.answer.ownObjective?.name ? input.threshold : 0;
  const { result } = await decide(past.kind, context, plugins(), { ...input, threshold });

  const measure = (answer: MigrationAnswer) =>
    state.trying(async () => {
      for (const idOrName of input.nodeIds ?? []) state.close(requireNode(context, idOrName));
      for (const { workloadId, toNodeId } of answer.migrations) {
        const member = memberAt(state, state.index.workloadPosition(workloadId)!);
        state.put(member, state.index.nodePosition(toNodeId)!);
      }
      const value = await aim?.value().catch(unlessPluginFails);
      const name = aim?.own?.name ?? 'imbalance';
      return {
        answer,
        sample: sampleOf(state),
        objective: value === undefined ? undefined : { name, value },
      };
    });
  return { actual: await measure(past.answer), other: await measure(result.answer) };
}
