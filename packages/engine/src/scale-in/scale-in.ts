import { BerthError } from '@berth/sdk';
import { explainRejections } from '../fit/explain.js';
import { listed, plural, sentences } from '../format.js';
import { uncheckedOf } from '../homes/unchecked.js';
import { PluginFailure, type Plugins } from '../runner.js';
import type { Context } from '../context.js';
import { needsHome } from '../state/snapshot-index.js';
import type { NodeRemoval, ScaleInAnswer } from './answer.js';
import { choose, termsOf } from './choose.js';
import type { Emptying } from './emptying.js';
import type { ScaleInQuestion } from './request.js';
import { UNCHECKED } from './workload-checks.js';

function removalOf(
  { state }: Context,
  node: number,
  reason: string,
  emptying: Emptying | undefined,
): NodeRemoval {
  const { id: nodeId, poolId = null, createIndex, labels } = state.snapshot.nodes[node]!;
  const workloads = state.index.workloadsOn[node]!.map(
    (position) => state.snapshot.workloads[position]!,
  );
  const [displaced, stopped] = [
    workloads.filter(needsHome),
    workloads.filter((workload) => workload.state === 'stopped'),
  ];
  const homes = emptying?.homesOf(node) ?? [];
  const work = plural(displaced.length, 'workload');
  const rationale = sentences(
    `${nodeId} ${reason}.`,
    displaced.length > 0 &&
      (emptying
        ? `There is room for its ${work} on ${listed([...new Set(homes.map((home) => home.nodeId))].sort())}.`
        : `Nobody has checked that there is room for its ${work}.`),
    stopped.length > 0 &&
      `It still holds ${plural(stopped.length, 'stopped workload')}: ${listed(stopped.map(({ id }) => id))}.`,
  );
  return { nodeId, poolId, createIndex, labels, homes, rationale };
}

/** The constraints that keep these nodes. */
function uncheckedOn({ state: { index, snapshot } }: Context, nodes: readonly number[]) {
  return uncheckedOf(
    nodes
      .flatMap((node) => index.workloadsOn[node]!.map((position) => snapshot.workloads[position]!))
      .filter(needsHome)
      .map(({ id, unchecked = [] }) => [id, unchecked]),
  );
}

function conclude(
  count: number,
  strategy: string,
  { removals, rejections }: Pick<ScaleInAnswer, 'removals' | 'rejections'>,
): Pick<ScaleInAnswer, 'outcome' | 'summary'> {
  const cooling = rejections.find(({ code }) => code === 'POOL_COOLDOWN');
  // The nodes that got furthest say most about why there are no more.
  const why = (removals.length === 0 ? cooling : undefined) ?? rejections.at(-1);
  if (removals.length === 0) {
    return {
      outcome: cooling ? 'COOLING_DOWN' : 'NO_FIT',
      summary: `No node can go: ${why?.message ?? 'the cluster has none.'}`,
    };
  }
  const all = removals.length === count;
  const number = all ? plural(count, 'node') : `Only ${removals.length} of ${count} nodes`;
  const summary = sentences(
    `${number} can go by ${strategy}: ${listed(removals.map(({ nodeId }) => nodeId))}.`,
    !all && why?.message,
  );
  return { outcome: all ? 'DECIDED' : 'PARTIAL', summary };
}

function requirePool({ state: { snapshot } }: Context, poolId: string): void {
  const known = new Set([
    ...snapshot.pools.map(({ id }) => id),
    ...snapshot.nodes.flatMap((node) => node.poolId ?? []),
  ]);
  if (known.has(poolId)) return;
  const fix = known.size > 0 ? `use one of ${listed([...known].sort())}` : 'leave it out';
  throw new BerthError(
    'NOT_FOUND',
    `poolId: the cluster has no pool "${poolId}"; ${fix}`,
    'poolId',
  );
}

/** Decides which nodes can go. It changes nothing. */
export async function scaleIn(
  context: Context,
  plugins: Plugins,
  question: ScaleInQuestion,
): Promise<ScaleInAnswer> {
  const { count, poolId } = question;
  const { nodeSelector, requireFit } = termsOf(context, question);
  if (poolId !== undefined) requirePool(context, poolId);

  try {
    const { passedOver, ranked, chosen, emptying } = await choose(context, plugins, question);
    const removals = chosen.map((node) =>
      removalOf(context, node, ranked!.reasonOf(node), emptying),
    );
    const rejections = explainRejections(context.state, null, passedOver);
    const unsure = passedOver.find(({ check }) => check.code === UNCHECKED);
    return {
      ...conclude(count, plugins.strategy.name, { removals, rejections }),
      requireFit,
      nodeSelector,
      removals,
      unchecked: uncheckedOn(context, unsure?.nodes ?? []),
      rejections,
    };
  } catch (error) {
    if (!(error instanceof PluginFailure)) throw error;
    return {
      outcome: 'STRATEGY_FAILED',
      summary: error.message,
      requireFit,
      nodeSelector,
      removals: [],
      unchecked: [],
      rejections: [],
    };
  }
}
