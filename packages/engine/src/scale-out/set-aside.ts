// Finds the workloads that need no further node, which is what keeps Berth from buying twice.
import { compareIds, type PendingWorkload } from '@berth/sdk';
import type { Filtering } from '../fit/filters.js';
import { binOf, type Bin } from '../homes/bin.js';
import { Company } from '../homes/company.js';
import { askFilters, largestFirst, newGuest, type Guest } from '../homes/guest.js';
import { Homes } from '../homes/homes.js';
import type { Order } from '../ledger/order.js';
import type { Context } from '../context.js';
import type { SetAside } from './answer.js';
import { freshBin, type Fleet } from './fleet.js';
import { partiesOf } from './parties.js';
import type { ScaleOutQuestion } from './request.js';

const STEPS_PER_PARTY = 200;
/** Only the ratio matters: it weighs a workload's CPU against its memory. */
const USUAL_NODE = { cpuCores: 1, memoryMiB: 4096 };

/** The question's workloads, or else the pending ones, by name. */
export function workloadsAsked(
  { state }: Context,
  { workloads, tenant }: ScaleOutQuestion,
): readonly PendingWorkload[] {
  if (!workloads) return state.snapshot.pending;
  const owned = tenant === undefined ? workloads : workloads.map((one) => ({ tenant, ...one }));
  return owned.toSorted((a, b) => compareIds(a.name, b.name));
}

/** Tells whether one of an order's workloads has yet to get a node. */
export function waitingTest({
  state,
}: Context): (source: Order['source'], name: string) => boolean {
  const pending = new Set(state.snapshot.pending.map(({ name }) => name));
  return (source, name) =>
    pending.has(name) || (source !== 'pending' && !state.index.hasWorkloadNamed(name));
}

/** The ready nodes, then those on their way, and for each order's nodes what was planned on them. */
function layOut(context: Context, fleet: Fleet) {
  const { snapshot, ready, ledger } = context.state;
  const bins: Bin[] = [];
  const origins: Omit<SetAside, 'workload'>[] = [];
  const add = (bin: Bin, nodeId: string | null, orderId: string | null) => {
    origins.push({ nodeId, orderId });
    return bins.push(bin) - 1;
  };

  const existing = new Map<string, number>();
  snapshot.nodes.forEach(({ id }, node) => {
    if (ready[node] === 1 && !fleet.starting.has(node))
      existing.set(id, add(binOf(context, node), id, null));
  });
  snapshot.nodes.forEach((node, position) => {
    const group = node.status === 'joining' && !fleet.starting.has(position) && fleet.groupOf(node);
    const givenUp = group && ledger.poolCooldown(group, context.now);
    if (group && !givenUp) add(freshBin(group, node.id), node.id, null);
  });

  const promises = [...ledger.orders.values()].flatMap((order) => {
    const group = fleet.group(order);
    const nodeIds = [...order.nodeIds, ...(fleet.arrivals.get(order.id) ?? [])];
    return order.packing.slice(0, order.expected).flatMap((workloads, nth) => {
      const position =
        nth < nodeIds.length
          ? existing.get(nodeIds[nth]!)
          : group && add(freshBin(group, `${order.id}\n${nth}`), null, order.id);
      return position === undefined ? [] : [{ order, workloads, position }];
    });
  });
  return { bins, origins, promises };
}

export interface Remainder {
  readonly setAside: SetAside[];
  /** Those that were set aside. */
  readonly settled: Guest[];
  /** The others, each with the partners that must share its node. By name. */
  readonly parties: Guest[][];
  /** With everyone who was set aside in place. */
  readonly homes: Homes;
}

/** `workloads` are sorted by name. */
export async function setAside(
  context: Context,
  filtering: Filtering,
  fleet: Fleet,
  workloads: readonly PendingWorkload[],
): Promise<Remainder> {
  const guests = workloads.map((workload) => newGuest(workload));
  await askFilters(context, filtering, guests);
  const { bins, origins, promises } = layOut(context, fleet);
  const homes = new Homes(bins, new Company(context.state));

  // First fit could not find a tight packing again, and another request's room is not on offer.
  const byName = new Map(guests.map((guest) => [guest.id, guest]));
  const isWaiting = waitingTest(context);
  const promised = new Set<string>();
  for (const { order, workloads: planned, position } of promises.toReversed()) {
    const expected = planned
      .filter(
        ({ name }) => !promised.has(name) && (byName.has(name) || isWaiting(order.source, name)),
      )
      .map((workload) => byName.get(workload.name) ?? newGuest(workload));
    for (const party of partiesOf(expected, 'node')) {
      if (homes.putEach(party, () => position)) for (const { id } of party) promised.add(id);
    }
  }

  const isHomeless = (guest: Guest) => homes.homeOf(guest) === undefined;
  const open = guests.filter(isHomeless);
  for (const party of partiesOf(largestFirst(open, USUAL_NODE), 'node'))
    homes.putAll(party, { steps: STEPS_PER_PARTY });

  const settled = guests.filter((guest) => !isHomeless(guest));
  return {
    setAside: settled.map((guest) => ({
      workload: guest.id,
      ...origins[homes.homeOf(guest)!]!,
    })),
    settled,
    parties: partiesOf(open.filter(isHomeless), 'node'),
    homes,
  };
}
