import { badInput, compareIds, fields, MAX_NODES, z } from '@berth/sdk';
import { requireNode, resolveNodeId } from '../../actions/nodes.js';
import { demandAt, nameOf, nodeOf, type Demand } from '../../constraints/demand.js';
import { withFilters } from '../../constraints/filters.js';
import { shutDownObstacle } from '../../constraints/maintenance.js';
import {
  hardObstacle,
  movingObstacle,
  partnerObstacle,
  workloadsToLeave,
} from '../../constraints/mobility.js';
import { findPartners, type Partners } from '../../packing/partners.js';
import { arrivalsOn } from '../../plan/latecomers.js';
import type { Plugins } from '../../plugins/runner.js';
import { planFields, type OwnFields } from '../../policy/policy.js';
import type { Context } from '../../state/context.js';
import { peakOf } from '../../state/peak.js';
import { listed, plural, sentences } from '../../text/format.js';
import { Aim } from '../moves/aim.js';
import type { MigrationAnswer, Stranded } from '../moves/answer.js';
import { noHome, requireMove } from '../moves/ask.js';
import { MovePlan } from '../moves/move-plan.js';
import { loadOf } from '../moves/open-moves.js';
import { describeLoad } from '../moves/peak-text.js';
import { whyNotMove } from '../moves/why-not.js';
import type { PlanQuestion } from '../question.js';
import { repack, ROUNDS, type Round } from './repack.js';
import { workloadNameIn } from '../../text/names.js';

const NAMED_TWICE = 'names a node twice; list each once';

export const evacuateInputSchema = z.strictObject({
  ...planFields,
  nodeIds: z
    .array(fields.identifier)
    .min(1)
    .max(MAX_NODES)
    .refine((ids) => new Set(ids).size === ids.length, NAMED_TWICE),
  /** Only a maintenance gives this, for a node's turn. */
  maintaining: z
    .strictObject({
      servicedIds: z.array(z.string()).readonly(),
      mayStayIds: z.array(z.string()),
      stoppedIds: z.array(z.string()).readonly(),
      setbacks: z.array(z.strictObject({ workloadId: z.string(), toNodeId: z.string() })),
    })
    .optional(),
});

export type EvacuateInput = z.output<typeof evacuateInputSchema>;

const hasNoHome = ({ code }: Stranded) => code === 'NO_HOME';

function closeNodes(context: Context, idsOrNames: readonly string[]): number[] {
  const nodes = idsOrNames.map((given, at) => requireNode(context, given, `nodeIds[${at}]`));
  if (new Set(nodes).size < nodes.length) throw badInput('nodeIds', NAMED_TWICE);
  for (const node of nodes) context.state.close(node);
  return nodes;
}

/** A name may mean another node by the time that the plan is executed, so the answer keeps the ids. */
function withEmptiedIds({ state }: Context, given: readonly string[], planned: MigrationAnswer) {
  const emptiedIds = given.map((idOrName) => resolveNodeId(state.index, idOrName));
  const hasNames = emptiedIds.some((nodeId, at) => nodeId !== given[at]);
  return { answer: hasNames ? { ...planned, emptiedIds } : planned };
}

/** Strands each of the partners if any cannot move, and says whether that is so. */
function isHeld(plan: MovePlan, partners: Partners): boolean {
  const { context } = plan;
  const obstacleTo = (position: number) =>
    shutDownObstacle(context, position) ??
    hardObstacle(context, position) ??
    movingObstacle(context, position);
  if (!partners.some(obstacleTo)) return false;
  for (const position of partners) {
    const { id, nodeId } = context.state.snapshot.workloads[position]!;
    plan.strand(id, nodeId, partnerObstacle(context, partners, position, obstacleTo)!);
  }
  return true;
}

/** The strategy chooses a node for each in turn. */
async function moveOneByOne(plan: MovePlan, plugins: Plugins, leaving: readonly Partners[]) {
  const { workloads } = plan.context.state.snapshot;
  for (const partners of leaving) {
    if (isHeld(plan, partners)) continue;
    const { nodeId } = workloads[partners[0]!]!;
    const homeless = await requireMove(plan, plugins, partners, {
      purpose: 'evacuate',
      why: `It has to leave ${plan.context.state.index.nodeNameOf(nodeId)}.`,
    });
    for (const position of homeless ? partners : [])
      plan.strand(workloads[position]!.id, nodeId, homeless!);
  }
}

/** Berth's own search chooses the nodes, for all together. */
async function moveRepacked(
  plan: MovePlan,
  plugins: Plugins,
  leaving: readonly Partners[],
  rounds: readonly Round[],
) {
  const { context } = plan;
  const { state } = context;
  const demands: Demand[] = [];
  for (const partners of leaving)
    if (!isHeld(plan, partners))
      demands.push(await withFilters(context, plugins, demandAt(state, partners)));
  demands.sort((a, b) => b.need.promisedMemoryMiB - a.need.promisedMemoryMiB);

  const moves = (await repack(context, plugins, demands, rounds)) ?? [];
  for (const [at, { demand, node }] of moves.entries()) {
    const source = nodeOf(state, demand)!;
    const isParked = moves.some((later, turn) => turn > at && later.demand === demand);
    const isBystander = !demands.includes(demand);
    const next = moves.slice(at).find((later) => later.node === source);
    const why = isBystander
      ? `It makes room on ${state.index.nodeName(source)}${next ? ` for ${nameOf(state, next.demand)}` : ''}.`
      : `It has to leave ${state.index.nodeNameOf(demand.members[0]!.workload!.nodeId)}.`;
    await plan.add(demand, node, {
      purpose: 'evacuate',
      why: sentences(why, isParked && 'It is only parked, and moves on later.'),
      prepares: isBystander,
    });
  }
  for (const demand of demands.filter((one) => state.isClosed(nodeOf(state, one)!)))
    for (const { id, workload } of demand.members)
      plan.strand(id, workload!.nodeId, noHome(context, demand, 'evacuate'));
}

function conclude(plan: MovePlan, nodeIds: readonly string[], others: number): MigrationAnswer {
  const { migrations, stranded, compromises, context } = plan;
  const { index, snapshot } = context.state;
  const nodes =
    nodeIds.length === 1 ? index.nodeNameOf(nodeIds[0]!) : plural(nodeIds.length, 'node');
  const moves = plural(migrations.length, 'migration');
  const byNode = new Map(compromises.map(({ nodeName, text }) => [nodeName, text]));
  const peak = plan.aim.peak && peakOf(context.state, plan.aim.shares());
  const finish = (outcome: MigrationAnswer['outcome'], opening: string) =>
    plan.answer(
      outcome,
      sentences(
        opening,
        peak && migrations.length > 0 && `The highest load is then ${describeLoad(peak)}.`,
        others > 0 &&
          `To make room, ${others} of them ${others === 1 ? 'is' : 'are'} between other nodes.`,
        byNode.size > 0 &&
          `So that no workload is stranded, a limit gives way on ${listed([...byNode.keys()].sort(compareIds))}: ${[...byNode.values()][0]}`,
        ...new Set(
          nodeIds.map((nodeId) => snapshot.nodes[index.nodePosition(nodeId)!]!.refillWarning),
        ),
      ),
    );

  if (stranded.length === 0)
    return migrations.length === 0
      ? finish('NOTHING_TO_DO', `Nothing has to leave ${nodes}.`)
      : finish('DECIDED', `${moves} will empty ${nodes}.`);
  const named = listed(stranded.map(workloadNameIn));
  const fate = stranded.every(hasNoHome) ? 'with no home' : 'unable to move';
  const opening =
    migrations.length === 0 ? 'Nothing can move, which leaves' : `${moves} will leave`;
  return finish(
    migrations.length === 0 ? 'NO_FIT' : 'PARTIAL',
    `${opening} ${plural(stranded.length, 'workload')} on ${nodes}, ${fate}: ${named}.`,
  );
}

/** Finds another node for everything on some nodes, and names what has none. */
export async function planEvacuation(
  given: Context,
  plugins: Plugins,
  input: OwnFields<EvacuateInput>,
) {
  const context = { ...given, maintaining: input.maintaining };
  const { state } = context;
  const nodes = closeNodes(context, input.nodeIds);
  const nodeIds = nodes.map((node) => state.index.nodeId(node));
  const aim = await Aim.of(context, plugins, context.policy.rebalance.usage);
  const [need, size] = [aim.usage, 'sizes' as const].map(
    (basis) => (partners: Partners) => loadOf(state, partners, basis, 'memoryMiB'),
  );
  // Those that may stay get what room the others leave.
  const mayStay = new Set(input.maintaining?.mayStayIds);
  const rank = (partners: Partners) =>
    Number(partners.every((at) => mayStay.has(state.snapshot.workloads[at]!.id)));
  const leaving = findPartners(
    state,
    nodes.flatMap((node) => workloadsToLeave(context, node)),
  ).sort(
    (a, b) => rank(a) - rank(b) || need!(b) - need!(a) || size!(b) - size!(a) || a[0]! - b[0]!,
  );

  const attempt = (move: (plan: MovePlan) => Promise<void>) =>
    state.trying(async () => {
      const plan = await MovePlan.open(context, aim);
      await move(plan);
      for (const arrival of arrivalsOn(context, nodeIds))
        plan.strand(arrival.id, arrival.nodeId, arrival, arrival.workloadName);
      const others = plan.migrations.filter(({ prepares }) => prepares).length;
      // Weightiest first.
      const faults = [
        plan.stranded.filter((one) => hasNoHome(one) && !mayStay.has(one.workloadId)).length,
        plan.compromises.filter(({ overpromises }) => overpromises).length,
        others,
        plan.compromises.length,
      ];
      return { faults, answer: conclude(plan, nodeIds, others) };
    });

  let best = await attempt((plan) => moveOneByOne(plan, plugins, leaving));
  // A search that starts at a later round packs more freely, which is worth a try only for a weightier fault.
  const rounds = Object.values(ROUNDS);
  for (const [first, faultsToMend] of [
    [ROUNDS.withinLimits, 4],
    [ROUNDS.withinPromises, 3],
    [ROUNDS.overpromising, 1],
  ] as const) {
    if (!best.faults.slice(0, faultsToMend).some(Boolean)) break;
    const tried = await attempt((plan) =>
      moveRepacked(plan, plugins, leaving, rounds.slice(rounds.indexOf(first))),
    );
    if ((tried.faults.map((count, at) => count - best.faults[at]!).find(Boolean) ?? 0) < 0)
      best = tried;
  }
  return withEmptiedIds(context, input.nodeIds, best.answer);
}

export const evacuate: PlanQuestion<EvacuateInput, { answer: MigrationAnswer }> = {
  schema: evacuateInputSchema,
  method: 'migrate',
  answer: planEvacuation,
  failure: (context, { nodeIds }, summary) =>
    withEmptiedIds(
      context,
      nodeIds,
      MovePlan.failed(context, context.policy.rebalance.usage, summary),
    ),
  terms: (_, { nodeIds }, { emptiedIds, migrations, stranded }) => ({
    empties: {
      nodeIds: emptiedIds ?? nodeIds,
      knownIds: [...migrations, ...stranded].map(({ workloadId }) => workloadId),
      reservedNames: stranded
        .filter(({ code }) => code === 'RESERVED')
        .map(({ workloadId }) => workloadId),
    },
  }),
  whyNot(context, plugins, { nodeIds, maintaining }, stored, about) {
    closeNodes(context, nodeIds);
    return whyNotMove(
      { ...context, maintaining },
      plugins,
      { answer: stored, usage: context.policy.rebalance.usage, purpose: 'evacuate' },
      about,
    );
  },
};
