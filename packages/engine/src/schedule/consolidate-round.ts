// A round of scheduled consolidation. It first asks which nodes are unneeded, and then plans for those that have been so for long enough.
import { isMaintaining } from '../actions/maintenance.js';
import { isInWindow } from '../policy/windows.js';
import type { ConsolidationAnswer } from '../questions/consolidate/answer.js';
import { waitsOf } from '../questions/consolidate/waits.js';
import type { Context } from '../state/context.js';
import { needsHome } from '../state/snapshot-index.js';
import { listed } from '../text/format.js';
import { isChanging, shrinkingTest, watchGrowth, type Growth } from './growth.js';

/** After this many intervals with no round, nobody knows whether a node has stayed unneeded. */
const MAX_GAP = 5;

/** It is plain JSON, and is carried from round to round. */
export interface ConsolidateMemory {
  /** By node id, since when it has been unneeded. */
  readonly unneeded?: readonly (readonly [string, number])[];
  readonly growth?: Growth;
  /** The time of the last round. */
  readonly at?: number;
}

function budgetOf({ state, policy }: Context): number {
  const { maxNodes = Infinity, schedule } = policy.consolidate;
  // The product can lie a little above a whole number.
  return Math.min(maxNodes, Math.ceil(schedule.maxShare * state.readyNodes().length - 1e-9));
}

const inSeconds = (unneeded: NonNullable<ConsolidateMemory['unneeded']>, now: number) =>
  unneeded.map(([nodeId, since]): [string, number] => [nodeId, (now - since) / 1000]);

/** The request for the round's survey, or else why it makes none. */
export function beginConsolidating(context: Context, before: ConsolidateMemory) {
  const { now, policy } = context;
  const isKnown =
    now - (before.at ?? 0) <= MAX_GAP * policy.consolidate.schedule.intervalSeconds * 1000;
  const unneeded = (isKnown && before.unneeded) || [];
  const memory = { unneeded, growth: watchGrowth(context, before.growth), at: now };
  if (isMaintaining(context)) return { memory, summary: 'It waits for the maintenance to end.' };
  if (isChanging(context))
    return { memory, summary: 'It waits for the nodes that are coming or going.' };
  return { memory, request: { survey: inSeconds(unneeded, now), maxNodes: budgetOf(context) } };
}

/**
 * The request for the round's plan, or else why it makes none. A node waits until what it has cost
 * in vain outweighs the work that its removal disturbs, so a short lull moves only a little work.
 */
export function concludeSurvey(
  context: Context,
  before: Required<ConsolidateMemory>,
  survey: ConsolidationAnswer,
) {
  const { state, policy, now } = context;
  const { schedule } = policy.consolidate;
  const whyNot = shrinkingTest(context, before.growth, schedule.holdSeconds);
  const isOpen = isInWindow(schedule, now);
  const paybacks = new Map(
    survey.changes
      .toSorted((a, b) => a.paybackSeconds - b.paybackSeconds)
      .flatMap(({ nodeIds, paybackSeconds }) =>
        nodeIds
          .flatMap((nodeId) => state.index.nodePosition(nodeId) ?? [])
          .map((node) => [node, paybackSeconds] as const),
      ),
  );
  const waits = waitsOf(context, inSeconds(before.unneeded, now), [...paybacks.keys()]);
  const nodes = [...waits].map(([node, waited]) => {
    const left = Math.ceil(Math.max(schedule.holdSeconds, paybacks.get(node)!) - waited);
    const { id: nodeId, poolId = null } = state.snapshot.nodes[node]!;
    const obstacle =
      (left > 0 && `it waits ${left} s more to be sure of ${state.index.nodeName(node)}`) ||
      (!isOpen && 'this is outside the windows') ||
      whyNot(poolId, !state.index.shownOn(node).some(needsHome));
    return { nodeId, since: now - Math.round(waited * 1000), left, obstacle };
  });
  const memory = {
    ...before,
    unneeded: nodes.map(({ nodeId, since }) => [nodeId, since] as const),
  };
  const nodeIds = nodes.filter(({ obstacle }) => !obstacle).map(({ nodeId }) => nodeId);
  if (nodeIds.length > 0) return { memory, request: { nodeIds, maxNodes: budgetOf(context) } };

  const [next] = nodes.toSorted((a, b) => a.left - b.left);
  const names = listed(nodes.map(({ nodeId }) => state.index.nodeNameOf(nodeId)));
  const summary = next ? `Berth could do without ${names}, but ${next.obstacle}.` : survey.summary;
  return { memory, summary };
}
