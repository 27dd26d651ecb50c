// Previews a maintenance by planning every node's turn in order. Only the order is kept, since each turn is planned again when it comes.
import { isCordonedForService } from '../../actions/maintenance.js';
import { evacuationOf, sortStranded } from '../../actions/service-emptying.js';
import { describeStaying } from '../../actions/service-upkeep.js';
import { groupBy } from '../../collections/collections.js';
import { compareVersions } from '../../constraints/maintenance.js';
import { workloadsToLeave } from '../../constraints/mobility.js';
import type { MaintenanceTerms } from '../../ledger/maintenance.js';
import { downtimeObstacle, maintenanceUnderWay, refillOf } from '../../plan/downtime.js';
import type { Migration, NodeService } from '../../plan/steps.js';
import type { Plugins } from '../../plugins/runner.js';
import type { Context } from '../../state/context.js';
import { EQUAL_WEIGHTS, imbalance } from '../../state/imbalance.js';
import { levelOf } from '../../state/level.js';
import { listed, plural, sentences } from '../../text/format.js';
import { namedNode, nodeNameIn } from '../../text/names.js';
import { planEvacuation } from '../evacuate/evacuate.js';
import type { PlanQuestion } from '../question.js';
import { restoreLevel } from '../rebalance/level.js';
import { verdictOf } from '../verdict.js';
import { describeExpected, expectedOf, type Blocker, type MaintenanceAnswer } from './answer.js';
import { maintainInputSchema, termsOf, type MaintainInput } from './request.js';
import { afterTurn } from './supposed.js';

const MAX_REASONS = 3;

const imbalanceOf = ({ state, policy }: Context) =>
  imbalance(state, EQUAL_WEIGHTS, policy.rebalance.usage);

/**
 * Older versions come first, since their workloads may go anywhere. Larger nodes come next, so that
 * each that is done can take all of the next. The first node's workloads move twice, so it has the fewest.
 */
function inOrder(context: Context, nodes: readonly number[]): number[] {
  const all = context.state.snapshot.nodes;
  const count = (node: number) => workloadsToLeave(context, node).length;
  // Nodes of one make report slightly different sizes.
  const sizeOf = (node: number) => Math.round((all[node]!.memoryMiB ?? 0) / 4096);
  return nodes.toSorted(
    (a, b) =>
      compareVersions(all[a]!.version ?? '', all[b]!.version ?? '') ||
      sizeOf(b) - sizeOf(a) ||
      count(a) - count(b) ||
      a - b,
  );
}

function nothing(context: Context, terms: MaintenanceTerms) {
  const before = imbalanceOf(context);
  const empty = { services: [], blockers: [], rejections: [] };
  return { terms, ...empty, before, after: before, ...expectedOf([]) };
}

function describeBlockers(blockers: readonly Blocker[]): string {
  const names = [...groupBy(blockers, ({ nodeId }) => nodeId).values()].map(([first]) =>
    nodeNameIn(first!),
  );
  const more = blockers.length - MAX_REASONS;
  return sentences(
    `Blocked: ${listed(names)}.`,
    ...blockers.slice(0, MAX_REASONS).map(({ reason }) => reason),
    more > 0 && `There ${more > 1 ? 'are' : 'is'} ${plural(more, 'more cause')}.`,
    blockers.some(({ workloadId }) => workloadId !== undefined) &&
      'A workload that cannot move blocks its node, unless it is named as one that may stay or be shut down.',
  );
}

function describeRefill(context: Context, terms: MaintenanceTerms, services: NodeService[]) {
  const warning = services
    .map(({ nodeId }) => refillOf(context, context.state.index.nodePosition(nodeId)!))
    .find(Boolean);
  if (!warning || terms.allowRefill) return warning;
  return `${warning} Berth waits for that at each such node, unless it is told to allow a refill because the service sees to it.`;
}

async function tryTurns(
  start: Context,
  plugins: Plugins,
  terms: MaintenanceTerms,
  nodes: number[],
) {
  const [services, blockers, migrations]: [NodeService[], Blocker[], Migration[]] = [[], [], []];
  let context = start;
  for (const node of nodes) {
    const { index, snapshot } = context.state;
    const { id: nodeId, labels } = snapshot.nodes[node]!;
    const named = namedNode(index, nodeId);
    const obstacle = downtimeObstacle(context, node);
    if (obstacle) {
      const reason = `${index.nodeName(node)} ${obstacle.problem}.`;
      blockers.push({ ...named, code: obstacle.code, reason });
      continue;
    }

    const servicedIds = [...terms.servicedIds, ...services.map((service) => service.nodeId)];
    const request = evacuationOf(nodeId, { ...terms, servicedIds });
    const { answer } = await context.state.trying(() => planEvacuation(context, plugins, request));
    const { staying, blocking } = sortStranded(terms, answer.stranded);
    blockers.push(...blocking);
    if (blocking.length > 0) continue;

    const expected = expectedOf(answer.migrations);
    const overpromises = answer.migrations.some(({ purpose }) => purpose === undefined);
    services.push({
      ...named,
      labels,
      staying,
      ...expected,
      ...(services.length > 0 && { after: [services.length - 1] }),
      rationale: sentences(
        `${index.nodeName(node)} can be emptied.`,
        describeExpected(expected),
        overpromises && 'Other nodes then promise some of their memory twice.',
        ...describeStaying(staying),
      ),
    });
    migrations.push(...answer.migrations);
    context = afterTurn(context, answer.migrations, nodeId);
  }
  return { services, blockers, migrations, context };
}

async function preview(
  start: Context,
  plugins: Plugins,
  input: MaintainInput,
): Promise<MaintenanceAnswer> {
  const { state, policy } = start;
  const terms = termsOf(start, input);
  const other = maintenanceUnderWay(start);
  if (other) {
    const summary = `The maintenance ${other.decisionId} is under way. Let it end, or cancel it.`;
    return { ...nothing(start, terms), outcome: 'NO_FIT', summary };
  }

  const open = terms.nodeIds
    .filter((nodeId) => !terms.servicedIds.includes(nodeId))
    .map((nodeId) => state.index.nodePosition(nodeId)!);
  // A node that an earlier service has left cordoned comes first in any order.
  const isLeftOver = (node: number) =>
    Number(isCordonedForService(start, state.index.nodeId(node)));
  const turns = (input.nodeIds ? open : inOrder(start, open)).toSorted(
    (a, b) => isLeftOver(b) - isLeftOver(a),
  );
  const tried = await tryTurns(start, plugins, terms, turns);
  const { services, blockers, context } = tried;
  // A maintenance that halted at its last node has only its levelling left.
  if (services.length === 0 && (blockers.length > 0 || !input.resume))
    return {
      ...nothing(start, terms),
      blockers,
      outcome: blockers.length > 0 ? 'NO_FIT' : 'NOTHING_TO_DO',
      summary: sentences('No node can be serviced.', blockers[0] && describeBlockers(blockers)),
    };

  const found = terms.level ?? levelOf(state, policy.rebalance.usage);
  const levelled = await context.state.trying(() => restoreLevel(context, plugins, found));
  const [last, all] = [levelled.migrations, [...tried.migrations, ...levelled.migrations]];
  const count = plural(open.length, 'node');
  const [before, after] = [imbalanceOf(start), levelled.after];
  return {
    outcome: blockers.length > 0 ? 'PARTIAL' : 'DECIDED',
    summary: sentences(
      input.resume && `It resumes with ${plural(terms.servicedIds.length, 'node')} done.`,
      services.length > 0 &&
        `${blockers.length > 0 ? `${services.length} of ` : ''}${count} can be emptied and serviced${services.length > 1 ? ', one at a time' : ''}.`,
      describeExpected(expectedOf(all)),
      tried.migrations.some(({ purpose }) => purpose === undefined) &&
        'While a node is out, others promise some of their memory twice.',
      blockers[0] && describeBlockers(blockers),
      describeRefill(start, terms, services),
    ),
    terms,
    services,
    levelling: {
      ...expectedOf(last),
      ...(services.length > 0 && { after: [services.length - 1] }),
      rationale: `It leaves the cluster as level as it was found. ${describeExpected(expectedOf(last))}`,
    },
    blockers,
    before,
    after,
    ...expectedOf(all),
    rejections: [],
  };
}

export const maintain: PlanQuestion<MaintainInput, { answer: MaintenanceAnswer }> = {
  schema: maintainInputSchema,
  method: 'migrate',
  answer: async (context, plugins, input) => ({ answer: await preview(context, plugins, input) }),
  failure: (context, input, summary) => ({
    answer: { ...nothing(context, termsOf(context, input)), outcome: 'STRATEGY_FAILED', summary },
  }),
  terms: (_, __, { terms }) => ({ maintaining: terms }),
  async whyNot({ state: { index } }, _, __, { services, blockers, terms, summary }, about) {
    const [nodeId, name] = [index.nodeId(about.node), index.nodeName(about.node)];
    const own = blockers.filter((blocker) => blocker.nodeId === nodeId);
    const verdicts = own
      .filter((one) => [undefined, one.workloadId, one.workloadName].includes(about.workload))
      .map(({ workloadId = null, code, reason }) =>
        verdictOf({ workload: workloadId, chosenNodeId: null }, code, reason),
      );
    if (own.length > 0) return verdicts;

    const turn = services.findIndex((service) => service.nodeId === nodeId);
    const [code, message] =
      turn >= 0
        ? ['CHOSEN', `${name} is number ${turn + 1} in turn. ${services[turn]!.rationale}`]
        : terms.servicedIds.includes(nodeId)
          ? ['SERVICED', `${name} had been serviced already.`]
          : terms.nodeIds.includes(nodeId)
            ? ['NOT_CHOSEN', summary]
            : ['NOT_ASKED', `${name} was not among the nodes to service.`];
    return [verdictOf({ workload: null, chosenNodeId: null }, code, message)];
  },
};
