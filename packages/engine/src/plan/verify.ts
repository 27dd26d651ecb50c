// The one verifier: it runs any plan on the state, to derive `after` or to tell which steps still hold.
import { movingObstacle } from '../constraints/mobility.js';
import type { MaintenanceTerms } from '../ledger/maintenance.js';
import type { Purpose } from '../ledger/move.js';
import type { Order } from '../ledger/order.js';
import type { Removal } from '../ledger/removal.js';
import type { Filtering, Plugins } from '../plugins/runner.js';
import type { Context } from '../state/context.js';
import type { Member } from '../state/member.js';
import { whyNotToBegin } from './downtime.js';
import { latecomersTo, type Emptied } from './latecomers.js';
import { blamingPlugins } from './plugin-failure.js';
import { unpaidOrders } from './replacements.js';
import type { Pending } from './set-aside.js';
import {
  spreadStaleness,
  stepsOf,
  type Migration,
  type Plan,
  type Stale,
  type Step,
} from './steps.js';
import { verifyDiskMoves } from './verify-disk-moves.js';
import { inSteps, MoveVerifier } from './verify-moves.js';
import { verifyOrders } from './verify-orders.js';
import { verifyRemovals, verifyReplaced, type RemovalTerms } from './verify-removals.js';

/** What a plan's question adds to its steps, for them to be verified by. */
export interface PlanTerms {
  /** For moves that name none. */
  readonly purpose?: Purpose;
  readonly empties?: Emptied;
  readonly removing?: RemovalTerms;
  readonly buyingFor?: Pending;
  /** For a consolidation: what each step adds to the bill, at the prices of now. */
  readonly costs?: readonly number[];
  readonly maintaining?: MaintenanceTerms;
}

/** A step that holds, with what it is queued with, or else why it does not. */
export type Verdict =
  | Stale
  | (StepOf<'MIGRATION'> & { readonly member: Member })
  | StepOf<'DISK_MOVE'>
  | (StepOf<'NODE_REMOVAL'> & Pick<Removal, 'homes'>)
  | (StepOf<'NODE_ORDER'> & Pick<Order, 'packing' | 'otherNodeIds'>)
  | StepOf<'NODE_SERVICE'>
  | StepOf<'LEVELLING'>;

type StepOf<Kind> = Extract<Step, { kind: Kind }>;

/** Gives each step of a plan that has just been made its `after`. */
export async function withOrder<Answer extends Plan>(
  context: Context,
  filtering: Filtering,
  plan: Answer,
): Promise<Answer> {
  const { migrations = [], removals } = plan;
  if (migrations.length === 0) return plan;
  const positions = new Map(migrations.map((move, at) => [move, at]));
  const positionsOf = (moves: readonly Migration[]) =>
    [...new Set(moves.map((move) => positions.get(move)!))].sort((a, b) => a - b);
  const verifier = new MoveVerifier<Migration>(context, filtering);
  const afters = new Map<Migration, number[]>();
  const awaited = new Set<Migration>();
  const preparing = new Set(migrations.filter((move) => move.prepares));
  await context.state.trying(async () => {
    // A strategy may make moves that gain nothing for the sake of a later one, whose gain then depends on them.
    const uphill: Migration[] = [];
    const steps = inSteps(migrations, (move) => move.step);
    for (const step of steps) {
      const demand = verifier.demandOf(step);
      if ('code' in demand) throw new Error(`A new plan does not hold: ${demand.problem}`);
      // Partners stand or fall together, so a step waits for all of them or for none.
      const earlier = (await verifier.awaitedBy(step, demand)).flatMap(
        (move) => steps[move.step - 1]!,
      );
      const { purpose, prepares } = step[0]!;
      const parked = earlier.filter((move) =>
        step.some((own) => own.workloadId === move.workloadId),
      );
      for (const move of parked) preparing.add(move);
      if (purpose === 'balance' && prepares) uphill.push(...step);
      else earlier.push(...uphill.splice(0));
      for (const move of earlier) awaited.add(move);
      for (const move of step) afters.set(move, positionsOf(earlier));
      verifier.make(step, demand);
    }
  });

  const withAfter = <Details>(step: Details, after: readonly number[]) =>
    after.length > 0 ? { ...step, after } : step;
  const ordered = removals?.map((removal) => {
    const leaving = verifier.leaving(removal.nodeId);
    for (const move of leaving) awaited.add(move);
    return withAfter(removal, positionsOf(leaving));
  });
  return {
    ...plan,
    migrations: migrations.map((move) => {
      const { prepares: _, ...rest } = move;
      const prepares = preparing.has(move) && awaited.has(move);
      return withAfter({ ...rest, ...(prepares && { prepares }) }, afters.get(move)!);
    }),
    ...(ordered && { removals: ordered }),
  };
}

async function verifyMoves(context: Context, filtering: Filtering, plan: Plan, terms: PlanTerms) {
  const { state } = context;
  const verifier = new MoveVerifier<Migration>(context, filtering);
  const verdicts: Verdict[] = [];
  const emptied = [
    ...(terms.empties?.nodeIds ?? []),
    ...(plan.removals ?? []).map(({ nodeId }) => nodeId),
  ];
  for (const node of emptied.flatMap((nodeId) => state.index.nodePosition(nodeId) ?? []))
    state.close(node);

  const moves = (plan.migrations ?? []).map((move) => ({ purpose: terms.purpose, ...move }));
  for (const step of inSteps(moves, (move) => move.step)) {
    const demand = verifier.demandOf(step);
    const busy = step.flatMap(({ workloadId }) => {
      const position = state.index.unfinishedWorkload(workloadId);
      const obstacle = position === undefined ? undefined : movingObstacle(context, position);
      return obstacle
        ? [{ problem: `${state.index.workloadName(position!)} ${obstacle.problem}` }]
        : [];
    });
    const objection =
      busy[0] ?? ('code' in demand ? demand : await verifier.objectionTo(step, demand));
    if (objection) verdicts.push(...step.map(() => ({ reason: `${objection.problem}.` })));
    else if (!('code' in demand)) {
      verifier.make(step, demand);
      for (const [at, details] of step.entries())
        verdicts.push({ kind: 'MIGRATION', details, member: demand.members[at]! });
    }
  }
  return verdicts;
}

/** Checks a stored plan against a state that may have changed since. The verdicts are parallel to its steps. */
export async function verifyPlan(
  context: Context,
  plugins: Plugins,
  plan: Plan,
  terms: PlanTerms,
): Promise<Verdict[]> {
  const { state } = context;
  const { migrations, diskMoves = [], removals, orders } = plan;
  const steps = stepsOf(plan);
  // Whoever saw every move succeed would take the node down with a workload on it.
  const late = terms.empties && latecomersTo(context, terms.empties);
  if (late) return steps.map(() => ({ reason: late }));
  if (plan.services) {
    const reason = whyNotToBegin(context, plan.services);
    return steps.map((step) => (reason ? { reason } : (step as Verdict)));
  }

  const scaling = { ...context, isScaling: true };
  const verdicts: Verdict[] = [];
  if (orders) {
    const found = await blamingPlugins(
      orders,
      verifyOrders(scaling, plugins, terms.buyingFor!, orders),
    );
    for (const [at, details] of orders.entries())
      verdicts.push({ kind: 'NODE_ORDER', details, ...found[at]! });
  }
  if (migrations)
    for (const verdict of await state.trying(() => verifyMoves(context, plugins, plan, terms)))
      verdicts.push(verdict);
  for (const [at, stale] of verifyDiskMoves(context, diskMoves).entries())
    verdicts.push(stale ?? { kind: 'DISK_MOVE', details: diskMoves[at]! });
  if (removals) {
    const coming = orders?.filter((_, at) => !('reason' in verdicts[at]!));
    const found = await (coming?.length
      ? verifyReplaced(scaling, plugins, plan, coming, terms.removing!)
      : state.trying(() => verifyRemovals(scaling, plugins, plan, terms.removing!)));
    for (const [at, details] of removals.entries())
      verdicts.push({ kind: 'NODE_REMOVAL', details, ...found[at]! });
  }
  const stale = new Map(
    verdicts.flatMap((verdict, at) => ('reason' in verdict ? [[at, verdict.reason]] : [])),
  );
  const dependents = steps.map(({ details }, key) => ({
    key,
    after: details.after ?? [],
    prepares: 'prepares' in details && details.prepares,
  }));
  spreadStaleness(dependents, stale);
  if (terms.costs) {
    for (const at of unpaidOrders(steps, terms.costs, stale))
      stale.set(at, 'The new nodes would cost no less than those that can still go.');
    spreadStaleness(dependents, stale);
  }
  return verdicts.map((verdict, at) => (stale.has(at) ? { reason: stale.get(at)! } : verdict));
}
