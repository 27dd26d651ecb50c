import { idOf, nodeOf } from '../../constraints/demand.js';
import { statusChecks } from '../../constraints/status.js';
import { Pools } from '../../plan/pools.js';
import { setAside, type Pending } from '../../plan/set-aside.js';
import type { Filtering } from '../../plugins/runner.js';
import type { Context } from '../../state/context.js';
import type { WhyNot } from '../question.js';
import { ruledOut, verdictOf, type NodeVerdict } from '../verdict.js';

/** Why an existing node did not take a scale-out's workloads, once all that were set aside have their room. */
export async function whyNotHouse(
  context: Context,
  filtering: Filtering,
  { workloads }: Pending,
  { node, workload }: WhyNot,
): Promise<NodeVerdict[]> {
  const { state } = context;
  const nodeId = state.index.nodeId(node);
  const { demands, settled, packer, projection } = await setAside(
    context,
    filtering,
    new Pools(state),
    workloads,
  );

  return [
    ...demands.filter((demand) => nodeOf(projection.context.state, demand) === undefined),
    ...settled,
  ]
    .filter((demand) => idOf(demand) === (workload ?? idOf(demand)))
    .map((demand) => {
      const id = idOf(demand);
      const home = projection.origins.get(nodeOf(projection.context.state, demand) ?? -1);
      const subject = { workload: id, chosenNodeId: home?.nodeId ?? null };
      if (home?.nodeId === nodeId)
        return verdictOf(subject, 'CHOSEN', `${nodeId} has room for ${id}.`);
      if (!projection.origins.has(node))
        return (
          ruledOut(subject, nodeId, node, statusChecks(state)) ??
          verdictOf(subject, 'NODE_JOINING', `${nodeId} is not usable yet.`)
        );
      return (
        ruledOut(subject, nodeId, node, packer.checks(demand)) ??
        (home
          ? verdictOf(
              subject,
              'NOT_CHOSEN',
              `${id} fits ${nodeId}, and room was found first on ${home.nodeId ?? 'a node that is on order'}.`,
            )
          : verdictOf(
              subject,
              'AFFINITY_TOGETHER',
              `${nodeId} has room for ${id}, but not for its partners too.`,
            ))
      );
    });
}
