// Checks planned removals against a state that may have changed since.
import type { Labels } from '@berth/sdk';
import { rule, violationOf, type Check } from '../constraints/check.js';
import { screen } from '../constraints/screen.js';
import { isLeaving, type Home, type Removal } from '../ledger/removal.js';
import { sparesOnRemoval } from '../packing/spare-nodes.js';
import type { Filtering, Plugins } from '../plugins/runner.js';
import type { Context } from '../state/context.js';
import { latecomersTo } from './latecomers.js';
import { blamingPlugins } from './plugin-failure.js';
import { Pools } from './pools.js';
import {
  arrivalOf,
  candidateChecks,
  downtimeChecks,
  occupancyChecks,
  selectionChecks,
} from './removal-rules.js';
import { isOnNewNode, newNodeId, withNewHomes, withNewNodes } from './replacements.js';
import type { NodeOrder, NodeRemoval, Plan, Stale } from './steps.js';
import { Emptying } from './emptying.js';
import { Minimums } from './minimums.js';
import { rank } from './removal-ranking.js';
import { nodeNameIn } from '../text/names.js';

export type RemovalVerdict = { readonly homes: readonly Home[] } | Stale;

export interface RemovalTerms {
  readonly requireFit: boolean;
  readonly nodeSelector?: Labels;
  /** No strategy chose the nodes. */
  readonly consolidates?: boolean;
}

type Planned = Pick<NodeRemoval, 'nodeId' | 'nodeName' | 'createIndex' | 'homes'> &
  Partial<Pick<Removal, 'wasCordoned'>>;

/** Undefined when it is gone, or another machine has its id. */
export function removedNode(
  { state }: Context,
  { nodeId, createIndex }: Omit<Planned, 'homes'>,
): number | undefined {
  const node = state.index.nodePosition(nodeId);
  return state.snapshot.nodes[node ?? -1]?.createIndex === createIndex ? node : undefined;
}

/** For a consolidation: the nodes that have to stay so that each zone keeps a ready one, each with the reason. */
function lastInTheirZones({ state, policy }: Context, going: ReadonlyMap<number, Planned>) {
  const last = new Map<number, string>();
  if (!policy.consolidate.keepZones) return last;
  const { nodes } = state.snapshot;
  const kept = new Set(state.readyNodes().flatMap((at) => (going.has(at) ? [] : nodes[at]!.zone)));
  for (const [node, { wasCordoned = !state.ready[node] }] of going) {
    const { zone } = nodes[node]!;
    if (zone === undefined || wasCordoned || kept.has(zone)) continue;
    kept.add(zone);
    last.set(node, `is the last ready node in ${zone}`);
  }
  return last;
}

interface Terms {
  readonly requireFit: boolean;
  readonly checks: readonly Check[];
  readonly minimums: Minimums;
  readonly minimum: Check;
  /** The rest of the plan, which is under way. */
  readonly siblings?: readonly Removal[];
  /** Given when a strategy chose the nodes, and has to agree again. A consolidation has none. */
  readonly chooser?: Plugins;
}

async function verify(
  context: Context,
  filtering: Filtering,
  planned: readonly Planned[],
  { requireFit, checks, minimums, minimum, siblings = [], chooser }: Terms,
): Promise<RemovalVerdict[]> {
  const problems = new Map<Planned, string>();
  const open = new Map<number, Planned>();
  const keep = (node: number, problem: string) => {
    problems.set(open.get(node)!, problem);
    open.delete(node);
  };
  for (const removal of planned) {
    const node = removedNode(context, removal);
    if (node === undefined) problems.set(removal, 'is gone');
    else {
      open.set(node, removal);
      const failed = violationOf([...checks, minimum], node);
      if (failed) keep(node, failed.problem);
    }
  }

  if (!chooser) for (const [node, problem] of lastInTheirZones(context, open)) keep(node, problem);
  if (chooser && open.size > 0) {
    const ranked = await rank(context, chooser, Int32Array.from(open.keys()).sort(), open.size);
    for (const node of ranked.kept) keep(node, ranked.reasonOf(node));
  }

  const emptying = requireFit
    ? new Emptying(context, filtering, arrivalOf(context, true), [...open.keys()])
    : undefined;
  for (const node of open.keys()) context.state.close(node);
  for (const sibling of siblings) emptying?.anticipate(sibling);
  const holdsWhole = minimums.allows(open.keys()) && (await emptying?.removeAsPlanned(open));
  for (const [node, { homes }] of holdsWhole ? [] : open) {
    // Each that goes brings its pool nearer to its minimum.
    const refusal = minimum.passes(node) ? await emptying?.remove(node, homes) : undefined;
    if (!minimum.passes(node)) keep(node, minimum.problem(node));
    else if (refusal) keep(node, refusal.explain());
    else minimums.remove(node);
  }

  return planned.map((removal) =>
    problems.has(removal)
      ? { reason: `${nodeNameIn(removal)} ${problems.get(removal)}.` }
      : { homes: emptying?.homesOf(removedNode(context, removal)!) ?? [] },
  );
}

/** For a plan that has not been executed. It leaves its changes on the state. */
export async function verifyRemovals(
  context: Context,
  plugins: Plugins,
  { removals = [], migrations = [] }: Plan,
  { requireFit, nodeSelector = {}, consolidates }: RemovalTerms,
): Promise<RemovalVerdict[]> {
  const minimums = new Minimums(context);
  const selection = selectionChecks(context, nodeSelector);
  const selected = screen(context.state.index.nodeCount, selection).kept;
  const checks = [...selection, ...candidateChecks(context, selected, requireFit)];
  const chooser = consolidates ? undefined : plugins;
  const terms = { requireFit, checks, minimums, minimum: minimums.check(), chooser };
  const verdicts = await blamingPlugins(removals, verify(context, plugins, removals, terms));
  if (arrivalOf(context, requireFit) === 'restart') return verdicts;

  // The moves hold the room on the targets, so the removal holds none.
  const knownIds = migrations.map(({ workloadId }) => workloadId);
  return verdicts.map((verdict, at) => {
    if ('reason' in verdict) return verdict;
    const reason = latecomersTo(context, { nodeIds: [removals[at]!.nodeId], knownIds });
    return reason === undefined ? { homes: [] } : { reason };
  });
}

/** The same, as if the nodes of `orders` had come. The homes that it gives are those on existing nodes. */
export async function verifyReplaced(
  context: Context,
  plugins: Plugins,
  plan: Plan,
  orders: readonly NodeOrder[],
  terms: RemovalTerms,
): Promise<RemovalVerdict[]> {
  const pools = new Pools(context.state);
  const groups = orders.flatMap((order) => order.packing.map(() => pools.group(order)!));
  const packed = orders.flatMap(({ packing }) => packing);
  const newNodes = packed.map((names, nth) => [newNodeId(nth), names] as const);
  const removals = withNewHomes(context, plan.removals!, newNodes);
  const grown = withNewNodes(context, groups);
  const verdicts = await grown.state.trying(() =>
    verifyRemovals(grown, plugins, { ...plan, removals }, terms),
  );
  return verdicts.map((verdict) =>
    'homes' in verdict ? { homes: verdict.homes.filter((home) => !isOnNewNode(home)) } : verdict,
  );
}

/** A node that is leaving is no longer in its pool's count, and costs nothing more unless the pool has shrunk meanwhile. */
function lateMinimum({ state }: Context, minimums: Minimums, removals: readonly Removal[]): Check {
  const uncounted = new Set(removals.flatMap((one) => (one.wasCordoned ? one.nodeId : [])));
  return minimums.check((node) => (uncounted.has(state.index.nodeId(node)) ? -Infinity : 0));
}

/** Why a node that its plan's moves have emptied has to stay after all. It follows the node's name. */
export function whyStillNeeded(
  context: Context,
  removal: Removal,
  node: number,
): string | undefined {
  // Its own moves may still be in the ledger.
  const checks = occupancyChecks(context, false).filter(({ code }) => code !== 'MIGRATING');
  const minimum = lateMinimum(context, new Minimums(context), [removal]);
  const broken = violationOf([...checks, ...downtimeChecks(context), minimum], node);
  const last = removal.consolidates && lastInTheirZones(context, new Map([[node, removal]]));
  if (last && last.size > 0) return last.get(node);
  const lack = broken ? undefined : sparesOnRemoval(context)();
  return broken?.problem ?? (lack && `is needed: removing it ${lack}`);
}

/** For the removals of one plan, once its new nodes have come. */
export function verifyAtTurn(
  context: Context,
  filtering: Filtering,
  removals: readonly Removal[],
): Promise<RemovalVerdict[]> {
  const { state } = context;
  const newNodes = [...state.ledger.orders.values()]
    .filter(({ decisionId }) => decisionId === removals[0]!.decisionId)
    .flatMap(({ nodeIds, takes }) => nodeIds.map((id, nth) => [id, takes![nth]!] as const));
  const planned = withNewHomes(context, removals, newNodes);
  const statuses = new Map(
    removals.map(({ nodeId, wasCordoned }) => [nodeId, wasCordoned ? 'cordoned' : 'ready']),
  );
  const unchanged = rule('NODE_CHANGED', (node) => {
    const { id, status } = state.snapshot.nodes[node]!;
    return status !== statuses.get(id) && `is now ${status}`;
  });
  const minimums = new Minimums(context);
  const minimum = lateMinimum(context, minimums, removals);
  const checks = [unchanged, ...occupancyChecks(context, true), ...downtimeChecks(context)];
  const terms = { requireFit: true, checks, minimums, minimum };
  const scaling = { ...context, isScaling: true };
  return state.trying(() => {
    for (const { id } of removals) state.lift(state.chargesOf(id));
    return blamingPlugins(planned, verify(scaling, filtering, planned, terms));
  });
}

/** The last look, on a snapshot read once the node took no more work. */
export async function lookAgain(
  context: Context,
  plugins: Plugins,
  removal: Removal,
): Promise<RemovalVerdict> {
  const { state } = context;
  const { status } = state.snapshot.nodes[removedNode(context, removal) ?? -1] ?? {};
  if (status === 'offline' || status === 'draining')
    return { reason: `${nodeNameIn(removal)} is ${status}.` };
  // Work could land on it between this look and the drain.
  if (status === 'ready') return { reason: `${nodeNameIn(removal)} was put back to work.` };

  const minimums = new Minimums(context);
  const minimum = lateMinimum(context, minimums, [removal]);
  const checks = occupancyChecks(context, removal.requireFit);
  const siblings = [...state.ledger.removals.values()].filter(
    (other) =>
      other.decisionId === removal.decisionId && other.id !== removal.id && isLeaving(other),
  );
  const chooser = removal.consolidates ? undefined : plugins;
  const terms = { requireFit: removal.requireFit, checks, minimums, minimum, siblings, chooser };
  const scaling = { ...context, isScaling: true };
  const [verdict] = await state.trying(() => {
    state.lift(state.chargesOf(removal.id));
    return blamingPlugins([removal], verify(scaling, plugins, [removal], terms));
  });
  return verdict!;
}
