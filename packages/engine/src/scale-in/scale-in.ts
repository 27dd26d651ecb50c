import { BerthError } from '@berth/sdk';
import type { Check } from '../fit/check.js';
import { explainRejections, type Rejection } from '../fit/explain.js';
import { screen, screenAmong, type PassedOver } from '../fit/screen.js';
import { listed, plural, sentences } from '../format.js';
import type { Guest } from '../homes/guest.js';
import { describeUnchecked, uncheckedOf } from '../homes/unchecked.js';
import { PluginFailure, type Plugins } from '../runner.js';
import type { Scene } from '../scene.js';
import { needsHome } from '../state/snapshot-index.js';
import type { NodeRemoval, ScaleInAnswer } from './answer.js';
import { candidateChecks, selectionChecks } from './candidates.js';
import { Emptying } from './emptying.js';
import { Minimums } from './minimums.js';
import { rank } from './ranking.js';
import type { ScaleInQuestion } from './request.js';

function turnedAway(
  code: string,
  nodes: readonly number[],
  problem: Check['problem'],
): PassedOver[] {
  return nodes.length === 0 ? [] : [{ check: { code, passes: () => false, problem }, nodes }];
}

function removalOf(
  { state }: Scene,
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

/** Walks the strategy's order, and skips each node that its pool needs or whose work has no home. */
async function choose(
  scene: Scene,
  plugins: Plugins,
  candidates: Int32Array,
  count: number,
  requireFit: boolean,
) {
  const ranked = await rank(scene, plugins, candidates, count);
  const emptying = requireFit ? new Emptying(scene, plugins, ranked.order) : undefined;
  const minimums = new Minimums(scene);
  const minimum = minimums.check();
  const chosen: number[] = [];
  const [needed, stuck] = [[] as number[], new Map<number, Guest>()];

  for (const node of ranked.order) {
    if (chosen.length === count) break;
    if (!minimum.passes(node)) {
      needed.push(node);
      continue;
    }
    const homeless = await emptying?.remove(node);
    if (homeless) stuck.set(node, homeless);
    else {
      chosen.push(node);
      minimums.remove(node);
    }
  }
  return {
    removals: chosen.map((node) => removalOf(scene, node, ranked.reasonOf(node), emptying)),
    unchecked: uncheckedOf(emptying?.guests ?? []),
    passedOver: [
      ...turnedAway('KEPT_BY_STRATEGY', ranked.kept, (node) => ranked.reasonOf(node)),
      ...turnedAway('WORK_DOES_NOT_FIT', [...stuck.keys()], (node) =>
        emptying!.explain(node, stuck.get(node)!),
      ),
      ...(needed.length > 0 ? [{ check: minimum, nodes: needed }] : []),
    ],
  };
}

function conclude(
  count: number,
  strategy: string,
  { removals, unchecked, rejections }: Pick<ScaleInAnswer, 'removals' | 'unchecked' | 'rejections'>,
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
    describeUnchecked(unchecked),
  );
  return { outcome: all ? 'DECIDED' : 'PARTIAL', summary };
}

function requirePool({ state: { snapshot } }: Scene, poolId: string): void {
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
  scene: Scene,
  plugins: Plugins,
  question: ScaleInQuestion,
): Promise<ScaleInAnswer> {
  const { state, policy } = scene;
  const {
    count,
    poolId,
    nodeSelector = policy.scaleIn.nodeSelector,
    requireFit = policy.scaleIn.requireFit,
  } = question;
  if (poolId !== undefined) requirePool(scene, poolId);
  const selected = screen(state.index.nodeCount, selectionChecks(scene, nodeSelector, poolId));
  const screened = screenAmong(selected.kept.slice(), [
    ...candidateChecks(scene, selected.kept),
    new Minimums(scene).check(),
  ]);

  try {
    const { passedOver, ...choice } =
      screened.kept.length > 0
        ? await choose(scene, plugins, screened.kept, count, requireFit)
        : { removals: [], unchecked: [], passedOver: [] };
    const rejections: Rejection[] = explainRejections(state, null, [
      ...selected.passedOver,
      ...screened.passedOver,
      ...passedOver,
    ]);
    return {
      ...conclude(count, plugins.strategy.name, { ...choice, rejections }),
      requireFit,
      nodeSelector,
      ...choice,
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
