import type { NodeRemoval } from '../../plan/steps.js';
import type { Plugins } from '../../plugins/runner.js';
import type { Context } from '../../state/context.js';
import { ruledOut, verdictOf, type NodeVerdict } from '../verdict.js';
import { chooseWithMoves } from './moves.js';
import type { ScaleInQuestion } from './request.js';

/** Why a scale-in kept a node. */
export async function whyNotRemove(
  context: Context,
  plugins: Plugins,
  question: ScaleInQuestion,
  removals: readonly NodeRemoval[],
  node: number,
): Promise<NodeVerdict> {
  const { index } = context.state;
  const [nodeId, name] = [index.nodeId(node), index.nodeName(node)];
  const subject = { workload: null, chosenNodeId: null };
  const removal = removals.find((entry) => entry.nodeId === nodeId);
  if (removal) return verdictOf({ ...subject, chosenNodeId: nodeId }, 'CHOSEN', removal.rationale);

  const choice = await chooseWithMoves(context, plugins, question);
  const { checks, passedOver, ranked, order, chosen } = choice;
  const broken = ruledOut(subject, name, node, checks);
  if (broken) return broken;

  const place = order.indexOf(node);
  const rank = place < 0 ? undefined : place + 1;
  const { check } = passedOver.find(({ nodes }) => nodes.includes(node)) ?? {};
  if (check) return { ...verdictOf(subject, check.code, `${name} ${check.problem(node)}.`), rank };
  if (chosen.includes(node)) {
    const message = `${name} was kept by a rule that this version of Berth does not apply.`;
    return { ...verdictOf(subject, 'NOT_CHOSEN', message), rank };
  }

  const last = chosen.at(-1)!;
  const chosenNodeId = index.nodeId(last);
  const message = `${name} ${ranked!.reasonOf(node)}, which ranks it ${rank}. The count was reached with ${index.nodeName(last)}, which ${ranked!.reasonOf(last)}.`;
  return { ...verdictOf({ ...subject, chosenNodeId }, 'LOWER_RANK', message), rank };
}
