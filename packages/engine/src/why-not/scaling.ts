import type { Filtering } from '../fit/filters.js';
import { statusChecks } from '../fit/status.js';
import type { Plugins } from '../runner.js';
import type { ScaleInAnswer } from '../scale-in/answer.js';
import { choose } from '../scale-in/choose.js';
import type { ScaleInQuestion } from '../scale-in/request.js';
import { Fleet } from '../scale-out/fleet.js';
import type { ScaleOutQuestion } from '../scale-out/request.js';
import { setAside, workloadsAsked } from '../scale-out/set-aside.js';
import type { Context } from '../context.js';
import { ruledOut, verdictOf, type NodeVerdict } from './verdict.js';

/** Why a scale-in kept a node. */
export async function whyNotRemove(
  context: Context,
  plugins: Plugins,
  question: ScaleInQuestion,
  answer: ScaleInAnswer,
  node: number,
): Promise<NodeVerdict> {
  const { index } = context.state;
  const nodeId = index.nodeId(node);
  const subject = { workload: null, chosenNodeId: null };
  const removal = answer.removals.find((entry) => entry.nodeId === nodeId);
  if (removal) return verdictOf({ ...subject, chosenNodeId: nodeId }, 'CHOSEN', removal.rationale);

  const { checks, passedOver, ranked, order, chosen } = await choose(context, plugins, question);
  const broken = ruledOut(subject, nodeId, node, checks);
  if (broken) return broken;

  const place = order.indexOf(node);
  const rank = place < 0 ? undefined : place + 1;
  const { check } = passedOver.find(({ nodes }) => nodes.includes(node)) ?? {};
  if (check)
    return { ...verdictOf(subject, check.code, `${nodeId} ${check.problem(node)}.`), rank };
  if (chosen.includes(node)) {
    const message = `${nodeId} was kept by a rule that this version of Berth does not apply.`;
    return { ...verdictOf(subject, 'NOT_CHOSEN', message), rank };
  }

  const last = chosen.at(-1)!;
  const chosenNodeId = index.nodeId(last);
  const message = `${nodeId} ${ranked!.reasonOf(node)}, which ranks it ${rank}. The count was reached with ${chosenNodeId}, which ${ranked!.reasonOf(last)}.`;
  return { ...verdictOf({ ...subject, chosenNodeId }, 'LOWER_RANK', message), rank };
}

/** Why an existing node did not take a scale-out's workloads, once all who were set aside have their room. */
export async function whyNotHouse(
  context: Context,
  filtering: Filtering,
  question: ScaleOutQuestion,
  node: number,
  workload?: string,
): Promise<NodeVerdict[]> {
  const { state } = context;
  const nodeId = state.index.nodeId(node);
  const workloads = question.manual ? [] : workloadsAsked(context, question);
  const {
    setAside: aside,
    settled,
    parties,
    homes,
  } = await setAside(context, filtering, new Fleet(state), workloads);
  const bin = homes.bins.find((candidate) => candidate.node === node);
  const homeOf = new Map(aside.map((entry) => [entry.workload, entry]));

  return [...parties.flat(), ...settled]
    .filter(({ id }) => id === (workload ?? id))
    .map((guest) => {
      const home = homeOf.get(guest.id);
      const subject = { workload: guest.id, chosenNodeId: home?.nodeId ?? null };
      if (home?.nodeId === nodeId)
        return verdictOf(subject, 'CHOSEN', `${nodeId} has room for ${guest.id}.`);
      if (!bin)
        return (
          ruledOut(subject, nodeId, node, statusChecks(state)) ??
          verdictOf(subject, 'NODE_JOINING', `${nodeId} is not usable yet.`)
        );
      const obstacle = homes.obstacle(guest, bin);
      if (obstacle) {
        const reason = { code: obstacle.code, message: `${nodeId} ${obstacle.problem}.` };
        return { ...subject, ...reason, rules: [reason] };
      }
      return home
        ? verdictOf(
            subject,
            'NOT_CHOSEN',
            `${guest.id} fits ${nodeId}, and room was found first on ${home.nodeId ?? 'a node that is on order'}.`,
          )
        : verdictOf(
            subject,
            'AFFINITY_TOGETHER',
            `${nodeId} has room for ${guest.id}, but not for its partners too.`,
          );
    });
}
