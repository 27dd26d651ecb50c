// Findings that the state shows as it is, with no threshold and no packing.
import { groupBy } from '../collections/collections.js';
import { haltOf } from '../plan/pools.js';
import { findPartners } from '../packing/partners.js';
import { describeBreach, hasRules, positionsOn, settledIn } from '../questions/rebalance/survey.js';
import type { Context } from '../state/context.js';
import { hasFigures, needsHome } from '../state/snapshot-index.js';
import { listed, plural } from '../text/format.js';
import { findingKey, findingOf, type Finding, type OpenFindings } from './finding.js';

/** A scheduler takes a moment to place new work, and a node that has just started to report its figures. */
export const SETTLING_SECONDS = 120;
/** A client that terminates machines by itself is done well within this. */
const TERMINATION_QUIET_SECONDS = 900;

export function absentNodes({ state }: Context): Finding[] {
  const { index, ledger } = state;
  return state.snapshot.nodes.flatMap((node, position) => {
    const { id: nodeId, status, statusReason } = node;
    if (status === 'ready' && !hasFigures(node)) {
      return findingOf('NODE_UNKNOWN', nodeId, {
        severity: 'WARNING',
        nodeId,
        message: `${index.nodeName(position)} does not report its CPU and memory, so it is given no work.`,
        fix: "Check the node's monitoring agent, and that Berth's token may read the node.",
        quietSeconds: SETTLING_SECONDS,
      });
    }
    // A node that a scale-in has removed is meant to be gone.
    if (status !== 'offline' || state.isLeaving(position) || ledger.switchedOff.has(nodeId))
      return [];

    const down = index.workloadsOn[position]!.filter((at) =>
      needsHome(state.snapshot.workloads[at]!),
    );
    const names = listed(down.map((at) => index.workloadName(at)));
    const isPlanned = down.length === 0 && ledger.cordons.has(nodeId);
    const why = statusReason ? ` (${statusReason})` : '';
    const work = down.length > 0 ? ` It had ${plural(down.length, 'workload')}: ${names}.` : '';
    return findingOf('NODE_OFFLINE', nodeId, {
      severity: isPlanned ? 'INFO' : 'CRITICAL',
      nodeId,
      workloadIds: down.map((at) => state.snapshot.workloads[at]!.id),
      message: `${index.nodeName(position)} is offline${why}.${work}`,
      fix: isPlanned
        ? 'It was cordoned and empty. Uncordon it once it is back.'
        : 'Bring the node back, or restart its workloads elsewhere and remove it from the cluster.',
    });
  });
}

/** A cluster whose nodes are all offline has findings that say more. */
export function noReadyNode({ state }: Context): Finding[] {
  const statuses = state.snapshot.nodes.map((_, node) => state.statusOf(node).status);
  if (statuses.includes('ready') || statuses.every((status) => status === 'offline')) return [];
  const finding = findingOf('NO_READY_NODE', '', {
    severity: 'WARNING',
    message: 'No node is ready, so nothing can be placed or restarted here.',
    fix: 'Uncordon a node, or add one.',
    quietSeconds: SETTLING_SECONDS,
  });
  return [finding];
}

/** The machine goes on costing money until the client has terminated it. */
export function awaitingTermination({ state }: Context): Finding[] {
  return [...state.ledger.removals.values()]
    .filter(
      ({ status, nodeId }) => status === 'AWAITING_CLIENT' && !state.ledger.switchedOff.has(nodeId),
    )
    .map(({ id, nodeId, nodeName, decisionId, stage }) => {
      const name = state.index.nodeNameOf(nodeId, nodeName);
      return findingOf('AWAITING_TERMINATION', nodeId, {
        severity: 'INFO',
        nodeId,
        decisionId,
        message:
          stage === 'drained'
            ? `${name} is drained, and waits for you to terminate it.`
            : `${name} waits for you to drain and terminate it.`,
        fix: `Remove the machine, and run \`berth report ${id} succeeded\`. To keep it, run \`berth cancel ${decisionId}\`.`,
        quietSeconds: TERMINATION_QUIET_SECONDS,
      });
    });
}

export function pendingWork({ state: { snapshot } }: Context): Finding[] {
  const names = snapshot.pending.map(({ name }) => name);
  if (names.length === 0) return [];
  const finding = findingOf('WORKLOADS_PENDING', '', {
    severity: 'WARNING',
    workloadIds: names,
    message: `${plural(names.length, 'workload')} ${names.length === 1 ? 'waits' : 'wait'} for a node: ${listed(names)}.`,
    fix: snapshot.pools.some(({ flavors }) => flavors.length > 0)
      ? 'Plan a scale-out, which says what to buy, or why no flavor would do.'
      : 'Add a node, or make room on one.',
    quietSeconds: SETTLING_SECONDS,
  });
  return [finding];
}

/** One for each rule and node. Partners arrive one by one, so none opens during a move, but one that is open stays. */
export function brokenRules(context: Context, open: OpenFindings): Finding[] {
  const { state } = context;
  const { index, snapshot } = state;
  const isSettled = settledIn(context);
  const ruled = positionsOn(state, (node) => snapshot.nodes[node]!.status !== 'offline').filter(
    (position) => hasRules(context, position),
  );
  const byProblem = state.peek(() => {
    for (const id of state.ledger.moves.keys()) state.lift(state.chargesOf(id));
    return groupBy(findPartners(state, ruled), (partners) => describeBreach(context, partners));
  });
  return [...byProblem].flatMap(([problem, sets]) => {
    if (problem === undefined) return [];
    const positions = sets.flat();
    if (!positions.some(isSettled) && !open.has(findingKey('RULE_BROKEN', problem))) return [];
    const names = listed(positions.map((position) => index.workloadName(position)));
    return findingOf('RULE_BROKEN', problem, {
      severity: 'WARNING',
      nodeId: snapshot.workloads[positions[0]!]!.nodeId,
      workloadIds: positions.map((position) => snapshot.workloads[position]!.id),
      message: `A strict rule of ${names} is broken: ${problem}.`,
      fix: 'Plan a rebalance, which mends the rule or says what keeps it from doing so. Or change the rule.',
    });
  });
}

export function haltedPools(context: Context): Finding[] {
  return context.state.snapshot.pools.flatMap(({ id }) => {
    const reason = haltOf(context, id);
    if (reason === undefined) return [];
    return findingOf('POOL_HALTED', id, {
      severity: 'CRITICAL',
      message: `Berth orders no nodes for the pool ${id}. ${reason}`,
      fix: "Check the pool's size in the backend, and then clear the pool's cooldowns.",
    });
  });
}
