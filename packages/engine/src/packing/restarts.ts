// What a node's workloads would need in order to start again elsewhere.
import { compareIds, type WorkloadSpec } from '@berth/sdk';
import { append } from '../collections/collections.js';
import { passesAll, type Check } from '../constraints/check.js';
import { hardChecks } from '../constraints/constraints.js';
import { demandOf, idOf, joined, type Demand } from '../constraints/demand.js';
import { labels } from '../constraints/labels.js';
import { promisedOnce } from '../constraints/safe-limits.js';
import { chargeOf, type Charge } from '../state/charge.js';
import type { Context } from '../state/context.js';
import { mayHaveLocalDisks } from '../state/disks.js';
import type { NodeCharges } from '../state/load.js';
import { memberAt, type Member } from '../state/member.js';
import { needsHome } from '../state/snapshot-index.js';
import { keptTogether } from './partners.js';

/** A workload, or partners, that would be restarted if their node were lost. */
export class Restart {
  /** Why it belongs to its node, so that no spare room could help it. It follows the id. */
  readonly tie: string | undefined;
  /** It has rules, so it may have few nodes to choose from. */
  readonly isConstrained: boolean;
  #checks: readonly Check[] | undefined;

  constructor(
    private readonly context: Context,
    readonly demand: Demand,
  ) {
    const { index, snapshot } = context.state;
    const selectors = labels(context, demand);
    const isBound = ({ workload, spec }: Member) =>
      workload ? mayHaveLocalDisks(index, workload) : spec.disks.some(({ sizeGiB }) => sizeGiB > 0);
    const own = demand.members[0]!.charges[0]!.node;
    const hasChoice = () =>
      snapshot.nodes.some((_, node) => node !== own && passesAll(selectors, node));
    this.tie = [
      demand.members.some(({ workload }) => workload?.pinned) && 'is pinned',
      demand.members.some(isBound) && 'has local disks',
      selectors.length > 0 && !hasChoice() && 'selects no other node',
    ].find((tie) => tie !== false);
    this.isConstrained =
      selectors.length + demand.memberships.length + Object.keys(demand.need.extra).length > 0 ||
      demand.members.some(
        ({ workload }) => workload?.excluded?.length || workload?.replicaNodeIds?.length,
      );
  }

  checks(): readonly Check[] {
    const { context, demand } = this;
    if (this.#checks) return this.#checks;
    // Only ready nodes are asked about, and their status may have changed by the next time.
    const checks = [...hardChecks(context, demand), ...promisedOnce(context, demand)].filter(
      ({ code }) => !/^(NODE_(OFFLINE|JOINING|DRAINING|CORDONED)|UNKNOWN_FIGURES)$/.test(code),
    );
    if (demand.memberships.length === 0) this.#checks = checks;
    return checks;
  }
}

/** `charges` are all that a workload takes on its node. Only its groups matter there once that is lost. */
function memberOf(
  { state }: Context,
  subject: WorkloadSpec | number,
  charges: readonly Charge[],
): Member {
  const present = charges.flatMap(({ node, tenant, affinity }) =>
    affinity.length > 0 ? [chargeOf({ node, tenant, affinity })] : [],
  );
  const moved = charges.map((charge) =>
    charge.disks.length > 0 ? { ...charge, disks: [] } : charge,
  );
  if (typeof subject === 'number')
    return { ...memberAt(state, subject), charges: moved, present, position: undefined };
  const disks = charges
    .flatMap((charge) => charge.disks)
    .map(({ storage, sizeGiB }) => {
      const { id, shared } = state.snapshot.storages[storage]!;
      return { storage: id, sizeGiB: shared ? 0 : sizeGiB };
    });
  return { id: subject.name, spec: { ...subject, disks }, charges: moved, present };
}

/** The restart of a workload that `charges` bring to a node. */
export function restartOf(context: Context, charges: readonly Charge[]): Restart {
  return new Restart(
    context,
    demandOf([memberOf(context, charges[0]!.brings!, charges)], 'restart'),
  );
}

function listRestarts(context: Context, node: number): Restart[] {
  const { state } = context;
  const { index, snapshot, load } = state;
  const chargesOf = new Map<WorkloadSpec | number, Charge[]>();
  for (const position of index.workloadsOn[node]!)
    if (needsHome(snapshot.workloads[position]!))
      chargesOf.set(position, [memberAt(state, position).charges[0]!]);

  const members: Member[] = [];
  const { added, lifted } = load.chargesOn(node);
  for (const { brings } of lifted) chargesOf.delete(brings!);
  const hasLeft = (subject: number) =>
    index.nodeOf[subject] === node && state.nodeOf(subject) !== node;
  for (const charge of added) {
    const subject = charge.workload ?? charge.brings;
    if (subject === undefined) continue;
    if (typeof subject !== 'number') members.push(memberOf(context, subject, [charge]));
    else if (!hasLeft(subject)) append(chargesOf, subject, charge);
  }
  for (const [subject, charges] of chargesOf) members.push(memberOf(context, subject, charges));

  const singles = members
    .map((member) => demandOf([member], 'restart'))
    .filter(({ need }) => need.liveWorkloads > 0 || need.promisedMemoryMiB > 0)
    .sort((a, b) => compareIds(idOf(a), idOf(b)));
  return keptTogether(singles, 'node')
    .map((partners) => new Restart(context, joined(partners)))
    .sort(hardestFirst);
}

/** The order is total, so that the answer never depends on the order in which charges came. */
export function hardestFirst(a: Restart, b: Restart): number {
  const [left, right] = [a.demand.need, b.demand.need];
  return (
    Number(b.isConstrained) - Number(a.isConstrained) ||
    right.promisedMemoryMiB - left.promisedMemoryMiB ||
    right.usedMemoryMiB - left.usedMemoryMiB ||
    right.allocatedCpuCores - left.allocatedCpuCores ||
    compareIds(idOf(a.demand), idOf(b.demand))
  );
}

/** The restarts of each node, kept for as long as the node has the same charges. */
export class Restarts {
  static readonly #ofState = new WeakMap<object, Restarts>();
  readonly #known: { charges: NodeCharges; restarts: Restart[] }[] = [];
  readonly index: Context['state']['index'];

  private constructor(readonly context: Context) {
    this.index = context.state.index;
  }

  static of(context: Context): Restarts {
    const { state, policy, isScaling } = context;
    const known = Restarts.#ofState.get(state);
    const isSame = known?.context.policy === policy && known.context.isScaling === isScaling;
    if (isSame && known.index === state.index) return known;
    const fresh = new Restarts(context);
    Restarts.#ofState.set(state, fresh);
    return fresh;
  }

  /** With `keep` false, the list is for a change that is only being tried, and is not worth keeping. */
  on(node: number, keep = true): readonly Restart[] {
    const charges = this.context.state.load.chargesOn(node);
    const known = this.#known[node];
    if (known && areSame(known.charges, charges)) return known.restarts;
    const restarts = listRestarts(this.context, node);
    if (keep)
      this.#known[node] = {
        charges: { added: [...charges.added], lifted: [...charges.lifted] },
        restarts,
      };
    return restarts;
  }
}

function areSame(a: NodeCharges, b: NodeCharges): boolean {
  const areEqual = (left: Charge[], right: Charge[]) =>
    left.length === right.length && left.every((charge, at) => charge === right[at]);
  return areEqual(a.added, b.added) && areEqual(a.lifted, b.lifted);
}
