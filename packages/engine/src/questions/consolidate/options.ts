// What a consolidation may do: the nodes that may go, and the new ones that may come.
import { isSpecialized } from '@berth/sdk';
import { groupBy, sumBy } from '../../collections/collections.js';
import { rule, type Check } from '../../constraints/check.js';
import { idOf, nodeOf, type Demand } from '../../constraints/demand.js';
import { promisedOnce } from '../../constraints/safe-limits.js';
import { screen, screenAmong, type PassedOver } from '../../constraints/screen.js';
import { hasEnded } from '../../ledger/action.js';
import { Packer } from '../../packing/packer.js';
import { workOn } from '../../plan/emptying.js';
import { haltOf, Pools, whyClosed, type NodeGroup } from '../../plan/pools.js';
import { arrivalOf, candidateChecks, selectionChecks } from '../../plan/removal-rules.js';
import { withNewNodes } from '../../plan/replacements.js';
import { demandFor } from '../../plan/set-aside.js';
import type { Filtering } from '../../plugins/runner.js';
import type { Context } from '../../state/context.js';
import { Prices, type Priority } from './prices.js';
import type { ConsolidateInput } from './request.js';

/** For each node that may go, this many new ones are laid out among all flavors. */
const NEW_PER_CANDIDATE = 8;
const LEAST_NEW_PER_FLAVOR = 4;

/** A flavor in one zone that can be ordered now. */
export interface Offer {
  readonly group: NodeGroup;
  readonly price: number;
  readonly priority: Priority;
  readonly isSpecialized: boolean;
  /** How many more nodes its pool may have. */
  readonly poolRoom: number;
  /** The nodes that could be bought, which are closed until they are. */
  readonly nodes: readonly number[];
}

export interface Options {
  /** With the nodes of the offers, and with room held for pending work. */
  readonly context: Context;
  readonly prices: Prices;
  /** The rules that keep a node before the search sees it. They read the cluster as it is. */
  readonly checks: readonly Check[];
  readonly passedOver: readonly PassedOver[];
  /** The nodes that may go, each with its work. */
  readonly candidates: ReadonlyMap<number, readonly Demand[]>;
  readonly offers: readonly Offer[];
  /** By the node that could be bought. */
  readonly offerOf: ReadonlyMap<number, Offer>;
  /** Why no node is replaced, where the request did not say so itself. */
  readonly whyNoOffers?: string;
  readonly maxNodes: number;
  readonly maxWorkloads: number;
  /** The most nodes that are replaced as one. */
  readonly maxAtOnce: number;
  /** What disturbing one workload counts as. */
  readonly disturbance: number;
  /** How soon a node's going has to pay for the work that it disturbs. */
  paybackHoursOf(node: number): number;
}

function ownChecks({ state }: Context, prices: Prices, pools: Pools, { waited }: ConsolidateInput) {
  const due = waited && new Map(waited);
  return [
    rule('JUST_BOUGHT', (node) => pools.starting.has(node) && 'is still starting'),
    rule('NO_PRICE', (node) => {
      if (prices.ofNodes[node] !== undefined) return undefined;
      const { flavorId } = state.snapshot.nodes[node]!;
      return flavorId === undefined
        ? 'names no flavor, so its price is unknown'
        : `is of the flavor ${flavorId}, which has no price`;
    }),
    rule(
      'NOT_UNNEEDED',
      (node) =>
        due && !due.has(state.index.nodeId(node)) && 'has not been unneeded for long enough',
    ),
  ];
}

function whyNotReplace(context: Context, { filters }: Filtering): string | undefined {
  if (arrivalOf(context, true) === 'migration')
    return 'No node is replaced, since a move to a node that does not exist cannot be planned.';
  return filters.length > 0
    ? 'No node is replaced, since a filter plugin cannot judge a node that does not exist.'
    : undefined;
}

function offersOf(
  context: Context,
  prices: Prices,
  pools: Pools,
  groups: readonly NodeGroup[],
  candidates: Int32Array,
): Offer[] {
  const inZone = groupBy(candidates, (node) => context.state.snapshot.nodes[node]!.zone);
  const open = groups.filter(
    (group) =>
      prices.ofFlavor(group.flavor) !== undefined &&
      (group.zone === null || inZone.has(group.zone) || inZone.has(undefined)) &&
      haltOf(context, group.poolId) === undefined &&
      !whyClosed(context, pools, group),
  );
  const share = Math.ceil((NEW_PER_CANDIDATE * candidates.length) / open.length);
  const most = Math.max(LEAST_NEW_PER_FLAVOR, Math.min(share, 2 * candidates.length));
  let next = context.state.index.nodeCount;
  return open.map((group) => {
    const { pool, flavor } = group;
    const poolRoom = pools.poolRoom(pool);
    const length = Math.min(most, poolRoom, pools.flavorRoom(group));
    return {
      group,
      price: prices.ofFlavor(flavor)!,
      priority: [pool.priority, flavor.priority],
      isSpecialized: isSpecialized(flavor),
      poolRoom,
      nodes: Array.from({ length }, () => next++),
    };
  });
}

/** Puts the pending workloads that fit on the state, and keeps the nodes that they are put on. */
function holdRoomForPending(context: Context): Check {
  const { state } = context;
  const awaited = new Map<number, string>();
  const { pending } = state.snapshot;
  const packer = pending.length > 0 && new Packer(context, state.readyNodes(), promisedOnce);
  for (const demand of pending.map(demandFor))
    if (packer && !packer.putAll([demand], { steps: 0 }))
      awaited.set(nodeOf(state, demand)!, idOf(demand));
  return rule(
    'WORK_PENDING',
    (node) => awaited.has(node) && `has room for ${awaited.get(node)}, which is pending`,
  );
}

/** It may change the context's state. */
export async function optionsOf(
  actual: Context,
  filtering: Filtering,
  input: ConsolidateInput,
): Promise<Options> {
  const { state, policy } = actual;
  const { poolId, survey, replace = policy.consolidate.replace } = input;
  const [prices, pools] = [new Prices(actual), new Pools(state)];
  const selection = selectionChecks(actual, policy.scaleIn.nodeSelector, poolId);
  const selected = screen(state.index.nodeCount, selection);
  const rules = [
    // A node stays unneeded while its pool cools down.
    ...candidateChecks(actual, selected.kept, true).filter(
      ({ code }) => !(survey && code === 'POOL_COOLDOWN'),
    ),
    ...ownChecks(actual, prices, pools, input),
  ];
  const screened = screenAmong(selected.kept.slice(), rules);

  const groups = pools.groups.filter(
    (group) => replace && group.poolId === (poolId ?? group.poolId),
  );
  const whyNoOffers = groups.length > 0 ? whyNotReplace(actual, filtering) : undefined;
  const offers = offersOf(actual, prices, pools, whyNoOffers ? [] : groups, screened.kept);
  const offerOf = new Map(offers.flatMap((offer) => offer.nodes.map((node) => [node, offer])));
  const context = withNewNodes(
    actual,
    [...offerOf.values()].map(({ group }) => group),
  );
  for (const node of offerOf.keys()) context.state.close(node);
  if (offerOf.size > 0) context.state.supposed = new Set(offerOf.keys());

  const pending = holdRoomForPending(context);
  const free = screenAmong(screened.kept.slice(), [pending]);
  const candidates = new Map<number, Demand[]>();
  for (const node of free.kept)
    candidates.set(node, await workOn(context, filtering, node, arrivalOf(context, true)));

  const going = sumBy(state.ledger.removals.values(), ({ status }) => Number(!hasEnded(status)));
  const budget = (key: 'maxNodes' | 'maxWorkloads') =>
    input[key] ?? policy.consolidate[key] ?? Infinity;
  const waited = new Map(input.waited);
  return {
    context,
    prices,
    checks: [...selection, ...rules, pending],
    passedOver: [...selected.passedOver, ...screened.passedOver, ...free.passedOver],
    candidates,
    offers,
    offerOf,
    whyNoOffers,
    // A survey is of all that could go, over as many plans as that takes.
    maxNodes: survey ? Infinity : Math.max(0, budget('maxNodes') - going),
    maxWorkloads: survey ? Infinity : budget('maxWorkloads'),
    maxAtOnce: budget('maxNodes'),
    disturbance: prices.ofDisturbing(),
    paybackHoursOf: (node) =>
      Math.min(
        policy.consolidate.paybackHours,
        // The extra second lets a change pass that has only just paid.
        (1 + (waited.get(context.state.index.nodeId(node)) ?? Infinity)) / 3600,
      ),
  };
}
