// Asks the strategy for moves, and verifies each before it joins the plan.
import type { WorkloadMove } from '@berth/sdk';
import { NO_CHECKS, passesAll, type Check, type Violation } from '../../constraints/check.js';
import { demandAt, nodeOf, type Demand } from '../../constraints/demand.js';
import { explainNearestMiss } from '../../constraints/explain.js';
import { withFilters } from '../../constraints/filters.js';
import type { Purpose } from '../../ledger/move.js';
import type { Partners } from '../../packing/partners.js';
import { bindingChecks } from '../../plan/fit.js';
import { PluginFailure, readAnswer, type Plugins } from '../../plugins/runner.js';
import type { Context } from '../../state/context.js';
import type { Basis } from '../../state/imbalance.js';
import { plural, printable, sentences } from '../../text/format.js';
import type { MovePlan } from './move-plan.js';
import { OpenMoves } from './open-moves.js';

const failure = ({ strategy }: Plugins, problem: string) =>
  new PluginFailure('strategy', strategy, problem);

async function filtersOn(context: Context, plugins: Plugins, partners: Partners) {
  return (await withFilters(context, plugins, demandAt(context.state, partners))).filters;
}

async function offer(
  context: Context,
  plugins: Plugins,
  purpose: Purpose,
  movables: readonly Partners[],
  further = NO_CHECKS,
) {
  const filters = new Map<number, Check[]>();
  for (const partners of plugins.filters.length + further.length > 0 ? movables : [])
    filters.set(partners[0]!, [...further, ...(await filtersOn(context, plugins, partners))]);
  return new OpenMoves(context, purpose, movables, filters);
}

async function ask(
  context: Context,
  { runner, strategy }: Plugins,
  moves: OpenMoves,
  basis: Basis,
  maxMigrations: number,
): Promise<WorkloadMove[]> {
  const plan = await runner.ask(
    'migrate',
    strategy,
    { ...context, moves },
    moves.request(basis, maxMigrations),
  );
  return readAnswer('strategy', strategy, () =>
    plan.moves.map(({ workload, node, park, reason }) => ({
      workload,
      node,
      park: park === true,
      reason: reason ? printable(reason).replace(/(?<![.!?])$/, '.') : undefined,
    })),
  );
}

async function accept(
  plan: MovePlan,
  plugins: Plugins,
  moves: OpenMoves,
  move: WorkloadMove,
  why?: string,
) {
  const { workload, node, reason } = move;
  if (!moves.fits(workload, node)) {
    const { index, snapshot } = plan.context.state;
    const moved = snapshot.workloads[workload] ? index.workloadName(workload) : workload;
    const target = snapshot.nodes[node] ? index.nodeName(node) : node;
    const problem = `moved workload ${moved} to node ${target}, which is not allowed`;
    throw failure(plugins, problem);
  }
  await plan.add(moves.demandOf(workload)!, node, {
    purpose: moves.purpose,
    why: sentences(why, reason),
  });
  moves.close(move);
}

/** Why a demand has no target. The nodes that are being emptied say nothing. */
export function noHome(context: Context, demand: Demand, purpose: Purpose): Violation {
  const { state } = context;
  const others = [...state.ready.keys()].filter(
    (node) => node !== nodeOf(state, demand) && !state.isClosed(node),
  );
  const miss = explainNearestMiss(state, '', bindingChecks(context, demand, purpose), others);
  return {
    code: 'NO_HOME',
    problem: `fits no other node: ${miss?.message ?? 'there is no other node'}`,
  };
}

/** Has the strategy move partners that must go, or returns why they cannot. */
export async function requireMove(
  plan: MovePlan,
  plugins: Plugins,
  partners: Partners,
  { purpose, why, further }: { purpose: Purpose; why: string; further?: readonly Check[] },
): Promise<Violation | undefined> {
  const { context } = plan;
  const moves = await offer(context, plugins, purpose, [partners], further);
  if (moves.targets(partners[0]!).length === 0)
    return noHome(context, moves.demandOf(partners[0]!)!, purpose);
  // A stopped workload changes no load, so every target would tie.
  const isStopped = partners.every(
    (at) => context.state.snapshot.workloads[at]!.state !== 'running',
  );
  const basis = isStopped ? 'sizes' : plan.aim.usage;
  const [move] = await ask(context, plugins, moves, basis, partners.length);
  if (!move) throw failure(plugins, 'gave no node for a workload that has to move');
  await accept(plan, plugins, moves, move, why);
  return undefined;
}

/** Lets the strategy move any of `movables`, in up to `maxMigrations` migrations. */
export async function improve(
  plan: MovePlan,
  plugins: Plugins,
  movables: readonly Partners[],
  maxMigrations: number,
): Promise<void> {
  if (movables.length === 0 || maxMigrations <= 0) return;
  const { context, migrations } = plan;
  const limit = migrations.length + maxMigrations;
  const moves = await offer(context, plugins, 'balance', movables);
  const proposed = await ask(context, plugins, moves, plan.aim.usage, maxMigrations);
  for (const [at, move] of proposed.entries()) {
    // A filter sees the loads, so the moves before this one may have changed its verdict.
    const mayBeFiltered =
      at > 0 && plugins.filters.length > 0 && moves.fits(move.workload, move.node);
    if (
      mayBeFiltered &&
      !passesAll(await filtersOn(context, plugins, moves.partnersOf(move.workload)!), move.node)
    ) {
      const unmoved = movables.filter((partners) => moves.partnersOf(partners[0]!));
      return improve(plan, plugins, unmoved, limit - migrations.length);
    }
    await accept(plan, plugins, moves, move);
    if (migrations.length > limit)
      throw failure(plugins, `planned more than ${plural(maxMigrations, 'migration')}`);
  }
}
