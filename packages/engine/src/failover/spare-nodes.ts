// What `spareNodes` asks of a placement, a move and a scale-in.
import type { Check, Demand } from '../fit/check.js';
import type { DiskPlanner } from '../fit/disks.js';
import { listed, plural } from '../format.js';
import type { Context } from '../context.js';
import { fullCharge, type Charge } from '../state/charge.js';
import { Draft } from '../state/draft.js';
import { Failover, type Loss } from './failover.js';
import type { Stranded } from './packing.js';
import { tieOf } from './restarts.js';

export const SPARE_NODES = 'SPARE_NODES';

const spare = ({ policy }: Context) => plural(policy.spareNodes, 'spare node');
const lacksRoom = ({ byRules }: Stranded) => !byRules;

function describeStranding(context: Context, loss: Loss, { restart }: Stranded): string {
  const lost = listed(loss.map((node) => context.state.index.nodeId(node)));
  return `would leave ${restart.id} nowhere to restart if ${lost} failed, with ${spare(context)} to keep`;
}

function describeShortage(context: Context, failover: Failover): string | undefined {
  if (failover.losses.length === 0)
    return `would leave too few ready nodes for any work beside ${spare(context)}`;
  const short = failover.shortage();
  if (!short) return undefined;
  const { limit, margin } = short;
  const needs = limit.need > 0 ? `, and the workload needs ${limit.format(limit.need, 'up')}` : '';
  return `would use room kept for ${spare(context)}: beyond it the cluster has ${limit.format(margin, 'down')} ${limit.whatIsFree}${needs}`;
}

/** The workloads that their rules already leave with nowhere to restart, which no change is to blame for. */
function hopelessIn(failover: Failover): Set<string> {
  const stranded = [...failover.packings.values()].flatMap((packing) => packing.stranded);
  return new Set(stranded.filter(({ byRules }) => byRules).map(({ restart }) => restart.id));
}

function checkOf({ state }: Context, problemOf: (node: number) => string | undefined): Check {
  const problems = new Map<number, string | undefined>();
  const problem = (node: number) => {
    if (!problems.has(node)) problems.set(node, state.ready[node] ? problemOf(node) : undefined);
    return problems.get(node);
  };
  return {
    code: SPARE_NODES,
    passes: (node) => problem(node) === undefined,
    problem: (node) => problem(node)!,
  };
}

/** Tries a change on each node that is asked about, and says whom it would strand. */
function strandingBy(
  context: Context,
  failover: Failover,
  change: (node: number) => Draft,
  mindsLackOfRoom: (loss: Loss) => boolean,
): (node: number) => string | undefined {
  const hopeless = hopelessIn(failover);
  return (node) => {
    const draft = change(node);
    try {
      for (const loss of new Set(failover.upsetBy(node, draft.charges))) {
        const harmed = failover
          .pack(loss)
          .stranded.find(({ byRules, restart }) =>
            byRules ? !hopeless.has(restart.id) : mindsLackOfRoom(loss),
          );
        if (harmed) return describeStranding(context, loss, harmed);
      }
      return undefined;
    } finally {
      draft.revert();
    }
  };
}

const survives = (failover: Failover, loss: Loss) =>
  !failover.packings.get(loss)!.stranded.some(lacksRoom);

/** For work that is added to the cluster. */
export class SpareNodes {
  readonly #failover: Failover;

  constructor(
    private readonly context: Context,
    private readonly demand: Demand,
    private readonly disks: DiskPlanner,
  ) {
    const { usedMemoryMiB, promisedMemoryMiB, allocatedCpuCores } = this.#charge(undefined);
    const need = { usedMemoryMiB, memoryMiB: promisedMemoryMiB, cpuCores: allocatedCpuCores };
    this.#failover = new Failover(context, undefined, need);
  }

  /** An estimate of how many such workloads the whole cluster can take. */
  room(): number {
    return this.#failover.room();
  }

  check(): Check {
    const { context } = this;
    const failover = this.#failover;
    const shortage = describeShortage(context, failover);
    if (shortage) return checkOf(context, () => shortage);

    const waiting = [...failover.packings].flatMap(([loss, { stranded }]) =>
      stranded.filter(lacksRoom).map((one) => [loss, one] as const),
    );
    const stranding = strandingBy(
      context,
      failover,
      (node) => new Draft(context.state.load).add([this.#charge(node)]),
      (loss) => survives(failover, loss),
    );
    return checkOf(context, (node) => {
      // Where room is short already, nothing may add to the need or take from what could meet it.
      const rival = waiting.find(
        ([loss, { restart }]) => loss.includes(node) || failover.packer.admits(restart, node),
      );
      return rival ? describeStranding(context, ...rival) : stranding(node);
    });
  }

  /** Avoids the nodes on which a new workload would not be covered. */
  preference(): Check {
    const { workload, existing } = this.demand;
    return checkOf(this.context, (node) => {
      const tie = existing === undefined && tieOf(this.context.state, workload, this.#charge(node));
      return tie ? `is the only node that it could restart on, since it ${tie}` : undefined;
    });
  }

  #charge(node: number | undefined): Charge {
    const { workload, tenant, memoryMiB, existing } = this.demand;
    const disks = (node !== undefined && this.disks.plan(node)) || [];
    return {
      ...fullCharge(workload, tenant, node, disks),
      workload: existing,
      usedMemoryMiB: memoryMiB,
      promisedMemoryMiB: this.demand.promisedMemoryMiB ?? workload.memoryMiB,
    };
  }
}

/**
 * A move may not spoil a loss that the cluster would have survived. It is free to change the
 * others, so that a cluster which is short of spare room can still be balanced.
 */
export function spareChecksOnMove(
  context: Context,
  moveTo: (node: number) => Draft,
  evacuating?: ReadonlySet<number>,
): Check[] {
  if (context.policy.spareNodes === 0) return [];
  let stranding: ReturnType<typeof strandingBy> | undefined;
  const prepare = () => {
    const failover = new Failover(context, evacuating);
    return strandingBy(context, failover, moveTo, (loss) => survives(failover, loss));
  };
  return [checkOf(context, (node) => (stranding ??= prepare())(node))];
}

/** Says why the cluster would lack its spare nodes once some have gone and their work has moved. */
export function spareTestOnRemoval({ policy, ...rest }: Context) {
  // A scale-in fits work by allocation, so a restart cannot count on overcommitting either.
  const { cpu = 1, memory } = policy.overcommit;
  const isStricter = typeof memory === 'number' && memory <= 1;
  const overcommit = { cpu: Math.min(1, cpu), memory: isStricter ? memory : undefined };
  const context = { ...rest, policy: { ...policy, overcommit } };
  const hopeless = hopelessIn(new Failover(context));
  return (gone: ReadonlySet<number>): string | undefined => {
    const failover = new Failover(context, gone);
    const shortage = describeShortage(context, failover);
    if (shortage) return shortage;
    for (const loss of failover.losses) {
      const harmed = failover
        .pack(loss)
        .stranded.find(({ byRules, restart }) => !byRules || !hopeless.has(restart.id));
      if (harmed) return describeStranding(context, loss, harmed);
    }
    return undefined;
  };
}

/** Names the workloads that would stay down, in spite of `spareNodes`, if their node failed. */
export function spareNodeWarnings(context: Context): string[] {
  if (context.policy.spareNodes === 0 || context.state.index.nodeCount === 0) return [];
  const failover = new Failover(context);
  if (failover.losses.length === 0)
    return [`There are too few ready nodes to keep ${spare(context)}.`];
  const stranded = [...failover.packings.values()].flatMap((packing) => packing.stranded);
  const causes = [
    ...failover.tied().map(({ id, tie }) => [`each ${tie}`, id] as const),
    ...stranded.map(
      ({ byRules, restart }) =>
        [byRules ? 'their rules allow no other node' : 'there is no room', restart.id] as const,
    ),
  ];
  return [...new Set(causes.map(([cause]) => cause))].map((cause) => {
    const ids = new Set(causes.filter(([other]) => other === cause).map(([, id]) => id));
    return `spareNodes does not cover these workloads, since ${cause}: ${listed([...ids])}.`;
  });
}
