import { BerthError, type Labels } from '@berth/sdk';
import { explainRejections, type Rejection } from '../../constraints/explain.js';
import type { PassedOver } from '../../constraints/screen.js';
import { uncheckedOf, type Unchecked } from '../../constraints/unchecked.js';
import { UNCHECKED } from '../../plan/removal-workloads.js';
import type { Migration, NodeRemoval } from '../../plan/steps.js';
import type { Plugins } from '../../plugins/runner.js';
import type { Context } from '../../state/context.js';
import { needsHome } from '../../state/snapshot-index.js';
import { listed, plural, sentences } from '../../text/format.js';
import type { PlanQuestion } from '../question.js';
import { termsOf, type Chosen } from './choose.js';
import { chooseWithMoves } from './moves.js';
import { scaleInInputSchema, type ScaleInInput } from './request.js';
import { whyNotRemove } from './why-not.js';
import { namedNode, namedWorkload, nodeNameIn } from '../../text/names.js';

/** What a scale-in planned and why, as plain JSON. */
export interface ScaleInAnswer {
  readonly outcome: 'DECIDED' | 'PARTIAL' | 'NO_FIT' | 'COOLING_DOWN' | 'STRATEGY_FAILED';
  readonly summary: string;
  readonly requireFit: boolean;
  /** The request's, or else the policy's. */
  readonly nodeSelector: Labels;
  /** Given on a hypervisor, where the plan itself empties the nodes. */
  readonly migrations?: readonly Migration[];
  readonly removals: readonly NodeRemoval[];
  readonly unchecked: readonly Unchecked[];
  readonly rejections: readonly Rejection[];
}

function removalOf({ state }: Context, choice: Chosen, node: number): NodeRemoval {
  const { ranked, emptying, migrations } = choice;
  const isMoved = migrations !== undefined;
  const { id: nodeId, poolId = null, createIndex, labels } = state.snapshot.nodes[node]!;
  const { index } = state;
  const workloads = index.shownOn(node);
  const stopped = isMoved ? [] : workloads.filter((workload) => workload.state === 'stopped');
  const homes = (emptying?.homesOf(node) ?? []).map((home) => ({
    ...namedWorkload(index, home.workloadId),
    ...namedNode(index, home.nodeId),
  }));
  const displaced = isMoved ? homes : workloads.filter(needsHome);
  const work = plural(displaced.length, 'workload');
  const rationale = sentences(
    `${index.nodeName(node)} ${ranked!.reasonOf(node)}.`,
    displaced.length > 0 &&
      (emptying
        ? `${isMoved ? `The plan first moves its ${work} to` : `There is room for its ${work} on`} ${listed([...new Set(homes.map(nodeNameIn))].sort())}.`
        : `Nobody has checked that there is room for its ${work}.`),
    stopped.length > 0 &&
      `It still holds ${plural(stopped.length, 'stopped workload')}: ${listed(stopped.map(({ id }) => index.workloadNameOf(id)))}.`,
  );
  return { ...namedNode(index, nodeId), poolId, createIndex, labels, homes, rationale };
}

/** The constraints that Berth cannot test and that have kept a node. */
export function uncheckedOn({ state: { index } }: Context, passedOver: readonly PassedOver[]) {
  const { nodes = [] } = passedOver.find(({ check }) => check.code === UNCHECKED) ?? {};
  const work = nodes.flatMap((node) => index.shownOn(node)).filter(needsHome);
  return uncheckedOf(
    work.map(({ id, unchecked = [] }) => [id, unchecked]),
    (id) => index.workloadNameOf(id),
  );
}

function conclude(
  count: number,
  strategy: string,
  { removals, rejections, migrations = [] }: Omit<ScaleInAnswer, 'outcome' | 'summary'>,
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
    `${number} can go by ${strategy}: ${listed(removals.map(nodeNameIn))}.`,
    !all && why?.message,
    migrations.length > 0 &&
      `${plural(migrations.length, 'migration')} will empty ${removals.length === 1 ? 'it' : 'them'} first.`,
  );
  return { outcome: all ? 'DECIDED' : 'PARTIAL', summary };
}

export function requirePool({ state: { snapshot } }: Context, poolId: string): void {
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

async function answer(context: Context, plugins: Plugins, input: ScaleInInput) {
  if (input.poolId !== undefined) requirePool(context, input.poolId);
  const choice = await chooseWithMoves({ ...context, isScaling: true }, plugins, input);
  const { passedOver, chosen, migrations } = choice;
  const parts = {
    ...termsOf(context, input),
    ...(migrations && { migrations }),
    removals: chosen.map((node) => removalOf(context, choice, node)),
    unchecked: uncheckedOn(context, passedOver),
    rejections: explainRejections(context.state, null, passedOver),
  };
  return { answer: { ...conclude(input.count, plugins.strategy.name, parts), ...parts } };
}

export const scaleIn: PlanQuestion<ScaleInInput, { answer: ScaleInAnswer }> = {
  schema: scaleInInputSchema,
  method: 'scaleIn',
  answer,
  failure: (context, input, summary) => ({
    answer: {
      outcome: 'STRATEGY_FAILED',
      summary,
      ...termsOf(context, input),
      removals: [],
      unchecked: [],
      rejections: [],
    },
  }),
  terms: (_, __, { requireFit, nodeSelector }) => ({ removing: { requireFit, nodeSelector } }),
  whyNot: async (context, plugins, input, { removals }, { node }) => [
    await whyNotRemove({ ...context, isScaling: true }, plugins, input, removals, node),
  ],
};
