// What `spareNodes` asks of a placement, a move and a scale-in.
import { append, sumBy } from '../collections/collections.js';
import { NO_CHECKS, rule, SLACK, type Check, type Constraint } from '../constraints/check.js';
import { nameOf, namesOf, type Demand } from '../constraints/demand.js';
import { SPARE_NODES } from '../constraints/explain.js';
import { freeOf, howManyFit, type Limit } from '../constraints/limits.js';
import { diskPlannerOf } from '../constraints/storage.js';
import { chargeOf } from '../state/charge.js';
import type { Context } from '../state/context.js';
import { listed, plural } from '../text/format.js';
import { Failover } from './failover.js';
import { admits, totalOf, type Loss, type Stranded } from './recovery.js';
import { restartOf, type Restart } from './restarts.js';

const spare = ({ policy }: Context) => plural(policy.spareNodes, 'spare node');
const lacksRoom = ({ byRules }: Stranded) => !byRules;
const idsOf = ({ demand }: Restart) => demand.members.map(({ id }) => id);

function strandedIn({ recoveries }: Failover): [Loss, Stranded][] {
  return [...recoveries].flatMap(([loss, { stranded }]) =>
    stranded.map((one): [Loss, Stranded] => [loss, one]),
  );
}

/** The workloads that their rules already leave with nowhere to restart, which no change is to blame for. */
function hopelessIn(failover: Failover): Set<string> {
  return new Set(
    strandedIn(failover).flatMap(([, one]) => (one.byRules ? idsOf(one.restart) : [])),
  );
}

function describeStranding(context: Context, loss: Loss, { restart }: Stranded): string {
  const lost = listed(loss.map((node) => context.state.index.nodeName(node)));
  return `would leave ${nameOf(context.state, restart.demand)} nowhere to restart if ${lost} failed, with ${spare(context)} to keep`;
}

/** What the other nodes would have left under a limit, in sum, after the worst loss. */
function marginOf({ state }: Context, { nodes, recoveries, restarts }: Failover, limit: Limit) {
  const freeOn = (node: number) => Math.max(0, freeOf(limit, node));
  const costOfLosing = (node: number) => {
    const own = restarts.on(node);
    const tied = own.filter(({ tie }) => tie);
    // A node's use can include workloads that the snapshot does not list.
    const all =
      limit.taken === state.load.usedMemoryMiB.values ? limit.taken[node]! : totalOf(limit, own);
    return freeOn(node) + Math.max(0, all - totalOf(limit, tied));
  };
  const costs = new Map(nodes.map((node) => [node, costOfLosing(node)]));
  const free = sumBy(nodes, freeOn);
  if (free === Infinity) return free;
  const costOf = (loss: Loss) => sumBy(loss, (node) => costs.get(node)!);
  return [...recoveries.keys()].reduce((least, loss) => Math.min(least, free - costOf(loss)), free);
}

/** Why the cluster as a whole lacks the room, with a demand or as it is. */
function describeShortage(
  context: Context,
  failover: Failover,
  demand?: Demand,
): string | undefined {
  if (failover.recoveries.size === 0)
    return `would leave too few ready nodes for any work beside ${spare(context)}`;
  for (const limit of failover.limits) {
    const need = demand ? limit.needOf(demand.need) : 0;
    const margin = marginOf(context, failover, limit);
    if (need <= margin + SLACK) continue;
    const { wording } = limit;
    const needs = need > 0 ? `, and the workload needs ${wording.format(need, 'up')}` : '';
    return `would use room kept for ${spare(context)}: beyond it the cluster has ${wording.format(margin, 'down')} ${wording.whatIsFree}${needs}`;
  }
  return undefined;
}

/** It is dear, so each node is judged once, and only when it is asked about. */
function checkOf({ state }: Context, problemOf: (node: number) => string | undefined): Check {
  const problems = new Map<number, string | undefined>();
  return rule(SPARE_NODES, (node) => {
    if (!problems.has(node)) problems.set(node, state.ready[node] ? problemOf(node) : undefined);
    return problems.get(node);
  });
}

/** The storages for a new workload's disks on a node. An existing one's follow by themselves. */
function disksFor(context: Context, demand: Demand) {
  const planner = demand.members[0]!.position === undefined && diskPlannerOf(context, demand);
  return (node: number) => (planner && planner.plan(node)) || undefined;
}

/** Tries a demand on each node that is asked about, and says whom it would strand. */
function strandingBy(context: Context, failover: Failover, demand: Demand) {
  const { state } = context;
  const [hopeless, disksOn] = [hopelessIn(failover), disksFor(context, demand)];
  return (node: number) =>
    state.peek(() => {
      for (const member of demand.members) state.put(member, node, disksOn(node));
      const arrivals = demand.members.map((member) => state.chargesNow(member));
      for (const [loss, { stranded }] of failover.upsetBy(node, arrivals)) {
        const survived = !failover.recoveries.get(loss)!.stranded.some(lacksRoom);
        const harmed = stranded.find(({ byRules, restart }) =>
          byRules ? !idsOf(restart).every((id) => hopeless.has(id)) : survived,
        );
        if (harmed) return describeStranding(context, loss, harmed);
      }
      return undefined;
    });
}

/** For work that is added to the cluster. */
export const sparesOnPlacement: Constraint = (context, demand) => {
  if (context.policy.spareNodes === 0) return NO_CHECKS;
  const failover = Failover.of(context);
  const shortage = describeShortage(context, failover, demand);
  if (shortage) return [checkOf(context, () => shortage)];
  const waiting = strandedIn(failover).filter(([, one]) => lacksRoom(one));
  const stranding = strandingBy(context, failover, demand);
  const check = checkOf(context, (node) => {
    // Where room is short already, nothing may add to the need or take from what could meet it.
    const rival = waiting.find(
      ([loss, { restart }]) => loss.includes(node) || admits(restart, node),
    );
    return rival ? describeStranding(context, ...rival) : stranding(node);
  });
  return [check];
};

/** Avoids the nodes on which a new workload would not be covered. */
export const restartable: Constraint = (context, demand) => {
  if (context.policy.spareNodes === 0 || demand.arrival !== 'new') return NO_CHECKS;
  const disksOn = disksFor(context, demand);
  const check = checkOf(context, (node) => {
    const { tie } = restartOf(context, [
      chargeOf({ ...demand.members[0]!.charges[0], node, disks: disksOn(node) }),
    ]);
    return tie && `is the only node that it could restart on, since it ${tie}`;
  });
  return [check];
};

/**
 * A move may not spoil a loss that the cluster would have survived. It is free to change the
 * others, so that a cluster which is short of spare room can still be balanced.
 */
export const sparesOnMove: Constraint = (context, demand) => {
  if (context.policy.spareNodes === 0) return NO_CHECKS;
  let stranding: ReturnType<typeof strandingBy> | undefined;
  return [
    checkOf(context, (node) =>
      (stranding ??= strandingBy(context, Failover.of(context), demand))(node),
    ),
  ];
};

/** Gives a test for later, which says why the cluster lacks its spare nodes once some have been emptied. */
export function sparesOnRemoval(context: Context): () => string | undefined {
  if (context.policy.spareNodes === 0) return () => undefined;
  const hopeless = hopelessIn(Failover.of(context));
  return () => {
    const failover = Failover.of(context);
    const harmed = strandedIn(failover).find(
      ([, one]) => lacksRoom(one) || !idsOf(one.restart).every((id) => hopeless.has(id)),
    );
    return describeShortage(context, failover) ?? (harmed && describeStranding(context, ...harmed));
  };
}

/** An estimate of how many such demands the whole cluster can take beside its spare nodes. */
export function roomBesideSpares(context: Context, { need }: Demand): number {
  if (context.policy.spareNodes === 0) return Infinity;
  const failover = Failover.of(context);
  const { limits, nodes, recoveries } = failover;
  const slotsOn = (node: number, restarts: readonly Restart[] = []) =>
    Math.min(
      ...limits.map((limit) =>
        howManyFit(freeOf(limit, node) - totalOf(limit, restarts), limit.needOf(need)),
      ),
    );
  const slots = sumBy(nodes, slotsOn);
  let room = Math.min(
    ...limits.map((limit) => howManyFit(marginOf(context, failover, limit), limit.needOf(need))),
  );
  for (const [loss, { homes }] of recoveries) {
    let left = loss.reduce((sum, node) => sum - slotsOn(node), slots);
    for (const [node, restarts] of homes) left -= slotsOn(node) - slotsOn(node, restarts);
    room = Math.min(room, left);
  }
  return room;
}

/** Names the workloads that would stay down, in spite of `spareNodes`, if their node failed. */
export function spareNodeWarnings(context: Context): string[] {
  if (context.policy.spareNodes === 0 || context.state.index.nodeCount === 0) return [];
  const failover = Failover.of(context);
  if (failover.recoveries.size === 0)
    return [`There are too few ready nodes to keep ${spare(context)}.`];
  const causes = new Map<string, Restart[]>();
  for (const node of failover.nodes.toSorted((a, b) => a - b))
    for (const restart of failover.restarts.on(node))
      if (restart.tie) append(causes, `each ${restart.tie}`, restart);
  for (const [, { byRules, restart }] of strandedIn(failover))
    append(causes, byRules ? 'their rules allow no other node' : 'there is no room', restart);
  return [...causes].map(
    ([cause, restarts]) =>
      `spareNodes does not cover these workloads, since ${cause}: ${listed([...new Set(restarts.flatMap(({ demand }) => namesOf(context.state, demand)))])}.`,
  );
}
