// Checks planned removals against a state that may have changed since.
import type { Labels } from '@berth/sdk';
import type { Check } from '../fit/check.js';
import { screen } from '../fit/screen.js';
import { isLeaving, type Home, type Removal } from '../ledger/removal.js';
import { PluginFailure, type Plugins } from '../runner.js';
import type { Context } from '../context.js';
import { Draft } from '../state/draft.js';
import type { NodeRemoval } from './answer.js';
import { candidateChecks, occupancyChecks, selectionChecks } from './candidates.js';
import { Emptying } from './emptying.js';
import { Minimums } from './minimums.js';
import { rank } from './ranking.js';

export type RemovalVerdict = { readonly homes: readonly Home[] } | { readonly reason: string };

type Planned = Pick<NodeRemoval, 'nodeId' | 'createIndex' | 'homes'>;

/** Undefined when it is gone, or another machine has its id. */
export function nodeOf(
  { state }: Context,
  { nodeId, createIndex }: Omit<Planned, 'homes'>,
): number | undefined {
  const node = state.index.nodePosition(nodeId);
  return state.snapshot.nodes[node ?? -1]?.createIndex === createIndex ? node : undefined;
}

interface Terms {
  readonly requireFit: boolean;
  readonly checks: readonly Check[];
  readonly minimums: Minimums;
  /** The rest of the plan, which is under way. */
  readonly siblings?: readonly Removal[];
}

async function verify(
  context: Context,
  plugins: Plugins,
  planned: readonly Planned[],
  { requireFit, checks, minimums, siblings = [] }: Terms,
): Promise<RemovalVerdict[]> {
  const problems = new Map<Planned, string>();
  const open = new Map<number, Planned>();
  const keep = (node: number, problem: string) => {
    problems.set(open.get(node)!, problem);
    open.delete(node);
  };
  const keepFailing = (node: number) => {
    const failed = checks.find((check) => !check.passes(node));
    if (failed) keep(node, failed.problem(node));
    return failed;
  };
  for (const removal of planned) {
    const node = nodeOf(context, removal);
    if (node === undefined) problems.set(removal, 'is gone');
    else {
      open.set(node, removal);
      keepFailing(node);
    }
  }

  if (open.size > 0) {
    const ranked = await rank(context, plugins, Int32Array.from(open.keys()).sort(), open.size);
    for (const node of ranked.kept) keep(node, ranked.reasonOf(node));
  }

  const emptying = requireFit ? new Emptying(context, plugins, [...open.keys()]) : undefined;
  for (const node of open.keys()) emptying?.close(node);
  for (const sibling of siblings) emptying?.anticipate(sibling);
  const holdsWhole = minimums.allows(open.keys()) && (await emptying?.removeAsPlanned(open));
  for (const [node, { homes }] of holdsWhole ? [] : open) {
    // Each that goes brings its pool nearer to its minimum.
    if (keepFailing(node)) continue;
    const hindrance = await emptying?.remove(node, homes);
    if (hindrance) keep(node, hindrance.explain());
    else minimums.remove(node);
  }

  return planned.map((removal) =>
    problems.has(removal)
      ? { reason: `${removal.nodeId} ${problems.get(removal)}.` }
      : { homes: emptying?.homesOf(nodeOf(context, removal)!) ?? [] },
  );
}

function blamingPlugins(
  planned: readonly Planned[],
  verdicts: Promise<RemovalVerdict[]>,
): Promise<RemovalVerdict[]> {
  return verdicts.catch((error: unknown) => {
    if (!(error instanceof PluginFailure)) throw error;
    return planned.map(() => ({ reason: error.message }));
  });
}

/** For a plan that has not been executed. */
export function verifyRemovals(
  context: Context,
  plugins: Plugins,
  plan: { removals: readonly Planned[]; requireFit: boolean; nodeSelector?: Labels },
): Promise<RemovalVerdict[]> {
  const { removals, requireFit, nodeSelector = {} } = plan;
  const minimums = new Minimums(context);
  const selection = selectionChecks(context, nodeSelector);
  const selected = screen(context.state.index.nodeCount, selection).kept;
  const checks = [
    ...selection,
    ...candidateChecks(context, selected, requireFit),
    minimums.check(),
  ];
  const terms = { requireFit, checks, minimums };
  return blamingPlugins(removals, verify(context, plugins, removals, terms));
}

/** The last look, on a snapshot read once the node took no more work. */
export async function lookAgain(
  context: Context,
  plugins: Plugins,
  removal: Removal,
): Promise<RemovalVerdict> {
  const { state } = context;
  const { status } = state.snapshot.nodes[nodeOf(context, removal) ?? -1] ?? {};
  if (status === 'offline' || status === 'draining')
    return { reason: `${removal.nodeId} is ${status}.` };
  // Work could land on it between this look and the drain.
  if (status === 'ready') return { reason: `${removal.nodeId} was put back to work.` };

  const minimums = new Minimums(context);
  // It has already left its pool's count, and costs nothing more unless the pool has shrunk meanwhile.
  const checks = [
    ...occupancyChecks(context, removal.requireFit),
    ...(removal.wasCordoned ? [] : [minimums.check(() => 0)]),
  ];
  const siblings = [...state.ledger.removals.values()].filter(
    (other) =>
      other.decisionId === removal.decisionId && other.id !== removal.id && isLeaving(other),
  );
  const terms = { requireFit: removal.requireFit, checks, minimums, siblings };
  const draft = new Draft(state.load).lift(state.chargesOf(removal.id));
  try {
    const [verdict] = await blamingPlugins([removal], verify(context, plugins, [removal], terms));
    return verdict!;
  } finally {
    draft.revert();
  }
}
