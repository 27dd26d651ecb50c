// The failover verdict: for each node, whether its workloads could restart on the others.
import type { Workload } from '@berth/sdk';
import { groupBy, sumBy } from '../collections/collections.js';
import { violationOf } from '../constraints/check.js';
import { namesOf as memberNames } from '../constraints/demand.js';
import { withFilters } from '../constraints/filters.js';
import type { Budget, Packer } from '../packing/packer.js';
import {
  admits,
  lose,
  packTightly,
  restartPacker,
  roomiestFirst,
  type Recovery,
  type Stranded,
} from '../packing/recovery.js';
import { Restart, Restarts } from '../packing/restarts.js';
import type { Filtering } from '../plugins/runner.js';
import type { Context } from '../state/context.js';
import type { Member } from '../state/member.js';
import { formatMiB, listed, plural, sentences } from '../text/format.js';
import { findingOf, type Finding } from './finding.js';

/** All the losses of a cluster share these steps of search, so a small cluster is searched almost exhaustively. */
const SEARCH_STEPS = 60_000;
const MIN_STEPS_PER_LOSS = 20;
/** These locks are held by a task, which ends with its node. */
const TASK_LOCK =
  /^(backup|clone|disk|migrate|rollback|snapshot|snapshot-delete|a running \w+ task)$/;
const MAX_CAUSES = 4;
/** What ties a workload to its node can be as brief as a task, and so can the room that a move takes on both nodes. */
const QUIET_SECONDS = 900;

export const budgetPerLoss = ({ state }: Context): Budget => ({
  steps: Math.max(MIN_STEPS_PER_LOSS, Math.floor(SEARCH_STEPS / state.index.nodeCount)),
});

/** Why a workload cannot be shown to restart elsewhere, although it may have been found room. */
function doubtAbout({ policy }: Context, workload: Workload | undefined): string | undefined {
  if (!workload) return undefined;
  const { cpuCores, memoryMiB, unchecked, lock } = workload;
  if (cpuCores === null || memoryMiB === null) return 'has no known size';
  if (unchecked?.length) return `has constraints that Berth cannot check (${listed(unchecked)})`;
  // On a container scheduler, a lock only forbids an eviction.
  const binds = lock !== undefined && !TASK_LOCK.test(lock) && policy.fit.by !== 'requests';
  return binds ? `is locked (${lock})` : undefined;
}

/** A node's restarts, with the verdicts of the policy's filter plugins. */
export async function restartsOn(context: Context, filtering: Filtering, node: number) {
  const restarts = Restarts.of(context).on(node, false);
  if (filtering.filters.length === 0) return restarts;
  const filtered: Restart[] = [];
  for (const { demand } of restarts)
    filtered.push(new Restart(context, await withFilters(context, filtering, demand)));
  return filtered;
}

const membersOf = (restarts: readonly Restart[]) =>
  restarts.flatMap(({ demand }) => demand.members);

const namesOf = ({ state }: Context, members: readonly Member[]) =>
  listed(memberNames(state, { members }));

/** It reads the state, so the other restarts must still be in place. */
function describeShortage({ context, nodes }: Packer, stranded: readonly Stranded[]): string {
  const { state } = context;
  const restarts = stranded.map(({ restart }) => restart);
  const [first] = restarts as [Restart];
  const checks = first.checks();
  const isLeft = (node: number) => state.ready[node] === 1;
  const nearest =
    nodes.findLast((node) => isLeft(node) && admits(first, node, checks)) ?? nodes.findLast(isLeft);
  const names = namesOf(context, membersOf(restarts));
  if (nearest === undefined) return `No other node is ready to take ${names}.`;
  const size = formatMiB(
    sumBy(restarts, ({ demand }) => demand.need.promisedMemoryMiB),
    'up',
  );
  const problem = violationOf(checks, nearest)?.problem;
  const whose = restarts.length > 1 ? `For ${namesOf(context, first.demand.members)}, ` : '';
  return sentences(
    `No node would take ${names} (${size}).`,
    problem && `${whose}${state.index.nodeName(nearest)} ${problem}.`,
  );
}

/** Who would stay down after a loss, and why. Undefined when nobody would. */
export function stayingDown(packer: Packer, restarts: readonly Restart[], { stranded }: Recovery) {
  const { context } = packer;
  const unhoused = new Set(stranded.map(({ restart }) => restart));
  const causeOf = ({ tie, demand }: Restart) =>
    tie ?? demand.members.map(({ workload }) => doubtAbout(context, workload)).find(Boolean);
  const tied = restarts.filter((restart) => !unhoused.has(restart) && causeOf(restart));
  if (unhoused.size + tied.length === 0) return undefined;

  const causes = [...groupBy(tied, causeOf)].slice(0, MAX_CAUSES).map(([cause, own]) => {
    const members = membersOf(own);
    return `${members.length > 1 ? 'Each of ' : ''}${namesOf(context, members)} ${cause}.`;
  });
  const fixes = [
    stranded.some(({ byRules }) => !byRules) &&
      'Add a node, or stop some workloads. The policy setting spareNodes then keeps the room free.',
    stranded.some(({ byRules }) => byRules) &&
      'Add a node that their rules allow, or loosen the rules.',
    tied.length > 0 &&
      'Put local disks on shared storage or replicate them, and lift the pins and locks that are not needed.',
  ];
  return {
    workloadIds: membersOf([...unhoused, ...tied]).map(({ id }) => id),
    why: sentences(stranded.length > 0 && describeShortage(packer, stranded), ...causes),
    fix: sentences(...fixes),
  };
}

/** A node that gets no finding would be survived: each of its workloads has been found a node. */
export async function failoverFindings(context: Context, filtering: Filtering): Promise<Finding[]> {
  const { state } = context;
  const packer = restartPacker(context, roomiestFirst(context));
  const findings: Finding[] = [];
  for (const [node, { id: nodeId, status }] of state.snapshot.nodes.entries()) {
    if (status === 'offline' || state.isLeaving(node)) continue;
    const restarts = await restartsOn(context, filtering, node);
    state.peek(() => {
      lose(state, [node], restarts);
      const free = restarts.filter(({ tie }) => !tie);
      const recovery = packTightly(packer, free, budgetPerLoss(context));
      const down = stayingDown(packer, restarts, recovery);
      if (!down) return;
      const { workloadIds, why, fix } = down;
      const lacksNode = recovery.stranded.length > 0;
      findings.push(
        findingOf('NO_FAILOVER', nodeId, {
          severity: lacksNode ? 'WARNING' : 'INFO',
          nodeId,
          workloadIds,
          message: `If ${state.index.nodeName(node)} failed, ${plural(workloadIds.length, 'workload')} could not restart elsewhere. ${why}`,
          fix,
          quietSeconds: lacksNode && !state.ledger.hasMigrations ? 0 : QUIET_SECONDS,
        }),
      );
    });
    packer.forget();
  }
  return findings;
}
