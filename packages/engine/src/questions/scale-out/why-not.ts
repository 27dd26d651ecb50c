import { idOf, nodeOf } from '../../constraints/demand.js';
import { statusChecks } from '../../constraints/status.js';
import { Pools } from '../../plan/pools.js';
import { setAside, type Pending } from '../../plan/set-aside.js';
import type { Filtering } from '../../plugins/runner.js';
import type { Context } from '../../state/context.js';
import { listed } from '../../text/format.js';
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
  const [nodeId, name] = [state.index.nodeId(node), state.index.nodeName(node)];
  const remainder = await setAside(context, filtering, new Pools(state), workloads);
  const { demands, settled, packer, projection } = remainder;
  const isSettled = new Set(settled);
  return [...demands.filter((demand) => !isSettled.has(demand)), ...settled]
    .filter((demand) => idOf(demand) === (workload ?? idOf(demand)))
    .map((demand) => {
      const id = idOf(demand);
      const home = projection.origins.get(nodeOf(projection.context.state, demand) ?? -1);
      const subject = { workload: id, chosenNodeId: home?.nodeId ?? null };
      const verdict = (code: string, message: string) => verdictOf(subject, code, message);
      const { unchecked = [] } = demand.members[0]!.spec;
      const doubt = unchecked.length > 0 ? `, but Berth cannot check its ${listed(unchecked)}` : '';
      if (home?.nodeId === nodeId) return verdict('CHOSEN', `${name} has room for ${id}${doubt}.`);
      const isUsable = projection.origins.has(node);
      const checks = isUsable ? packer.checks(demand) : statusChecks(state);
      const broken = ruledOut(subject, name, node, checks);
      if (broken) return broken;
      if (!isUsable) return verdict('NODE_JOINING', `${name} is not usable yet.`);
      if (!home)
        return verdict(
          'AFFINITY_TOGETHER',
          `${name} has room for ${id}, but not for its partners too.`,
        );
      const first =
        home.nodeId === null ? 'a node that is on order' : state.index.nodeNameOf(home.nodeId);
      return verdict('NOT_CHOSEN', `${id} fits ${name}, and room was found first on ${first}.`);
    });
}
