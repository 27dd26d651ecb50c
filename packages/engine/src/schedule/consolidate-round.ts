// A round of scheduled consolidation. It first asks which nodes are unneeded, and then plans for those that have been so for long enough.
import { isMaintaining } from '../actions/maintenance.js';
import { isInWindow } from '../policy/windows.js';
import type { ConsolidationAnswer } from '../questions/consolidate/answer.js';
import { waitsOf, type Wait } from '../questions/consolidate/waits.js';
import type { Context } from '../state/context.js';
import { needsHome } from '../state/snapshot-index.js';
import { listed } from '../text/format.js';
import { isChanging, shrinkingTest, watchGrowth, type Growth } from './growth.js';

/** After this many intervals with no round, nobody knows whether a node has stayed unneeded. */
const MAX_GAP = 5;

interface Unneeded extends Wait {
  readonly since: number;
  /** The share of its price that could be saved when it was last surveyed. */
  readonly share: number;
}

/** It is plain JSON, and is carried from round to round. */
export interface ConsolidateMemory {
  readonly unneeded?: readonly Unneeded[];
  readonly growth?: Growth;
  /** The time of the last round. */
  readonly at?: number;
}

function budgetOf({ state, policy }: Context): number {
  const { maxNodes = Infinity, schedule } = policy.consolidate;
  // The product can lie a little above a whole number.
  return Math.min(maxNodes, Math.ceil(schedule.maxShare * state.readyNodes().length - 1e-9));
}

/** The request for the round's survey, or else why it makes none. */
export function beginConsolidating(context: Context, before: ConsolidateMemory) {
  const { now, policy } = context;
  const gap = (now - (before.at ?? 0)) / 1000;
  const isKnown = gap <= MAX_GAP * policy.consolidate.schedule.intervalSeconds;
  const unneeded = ((isKnown && before.unneeded) || []).map((wait) => ({
    ...wait,
    wasted: wait.wasted + gap * wait.share,
  }));
  const memory = { unneeded, growth: watchGrowth(context, before.growth), at: now };
  if (isMaintaining(context)) return { memory, summary: 'It waits for the maintenance to end.' };
  if (isChanging(context))
    return { memory, summary: 'It waits for the nodes that are coming or going.' };
  const survey = unneeded.map(({ nodeId, wasted }): [string, number] => [nodeId, wasted]);
  return { memory, request: { survey, maxNodes: budgetOf(context) } };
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
  // A window that closed between the order and the drain would leave both nodes on the bill.
  const staysOpen = isInWindow(schedule, now + policy.scaleOut.timeoutSeconds * 1000);
  const changes = new Map(
    survey.changes
      .toSorted((a, b) => a.paybackSeconds - b.paybackSeconds)
      .flatMap((change) =>
        change.nodeIds
          .flatMap((nodeId) => state.index.nodePosition(nodeId) ?? [])
          .map((node) => [node, change] as const),
      ),
  );
  const nodes = [...waitsOf(context, before.unneeded, [...changes.keys()])].map(([node, wait]) => {
    const { since = now, wasted = 0 } = wait ?? {};
    const { paybackSeconds, share } = changes.get(node)!;
    // A long wait for a small saving is no sign that a large one will last.
    const waited = Math.round(Math.min((now - since) / 1000, wasted / share));
    const replaces = share < 1;
    const left = Math.max(schedule.holdSeconds, paybackSeconds) - waited;
    const { id: nodeId, poolId = null } = state.snapshot.nodes[node]!;
    const obstacle =
      (left > 0 && `it waits ${left} s more to be sure of ${state.index.nodeName(node)}`) ||
      (!isOpen && 'this is outside the windows') ||
      (replaces && !staysOpen && 'the window could close before a new node is ready') ||
      whyNot(poolId, !state.index.shownOn(node).some(needsHome));
    return { nodeId, unneeded: { nodeId, since, wasted, share }, waited, replaces, left, obstacle };
  });
  const memory = { ...before, unneeded: nodes.map(({ unneeded }) => unneeded) };
  const due = nodes.filter(({ obstacle }) => !obstacle);
  const request = {
    waited: due.map(({ nodeId, waited }): [string, number] => [nodeId, waited]),
    replace: due.some(({ replaces }) => replaces),
    maxNodes: budgetOf(context),
  };
  if (due.length > 0) return { memory, request };

  const [next] = nodes.toSorted((a, b) => a.left - b.left);
  const names = listed(nodes.map(({ nodeId }) => state.index.nodeNameOf(nodeId)));
  const summary = next ? `Berth could do without ${names}, but ${next.obstacle}.` : survey.summary;
  return { memory, summary };
}
