// Finds a node for every workload of a request, or for none.
import { compareIds, type AffinityRule, type WorkloadSpec } from '@berth/sdk';
import { sumBy } from '../../collections/collections.js';
import { SLACK } from '../../constraints/check.js';
import { newDemand, type Demand } from '../../constraints/demand.js';
import { hasSpread, SPREAD } from '../../constraints/spread.js';
import { RULES_BY_PURPOSE } from '../../plan/fit.js';
import type { Plugins } from '../../plugins/runner.js';
import type { Context } from '../../state/context.js';
import { totalGiBOf } from '../../state/disks.js';
import { ruleKey } from '../../state/groups.js';
import { Candidates, type Placed, type Refusal } from './candidates.js';
import { search, type Item, type NodeOrder, type Tactic } from './search.js';

// The search is bounded by steps, never by the clock, so that it replays.
const NODE_VISITS = 1_000_000;
const MIN_STEPS = 200;
const MAX_STEPS = 5000;
const MAX_DEFERRALS = 16;

export type BatchResult =
  | { readonly placed: readonly Placed[] }
  | {
      readonly refusal: Refusal;
      /** How many had a node when this one found none. Undefined when it fits nowhere even alone. */
      readonly after?: number;
      /** The search for another arrangement ran out of steps. */
      readonly cutShort: boolean;
      /** The refused workload, if it is one to resize or start. */
      readonly existing?: { readonly allowMove?: boolean };
    };

const specOf = (demand: Demand) => demand.members[0]!.spec;

const byScore: NodeOrder = (scores) => scores.bestFirst();

function tightestFirst({ state: { index, load } }: Context): NodeOrder {
  const free = (node: number) => index.memoryMiB[node]! - load.usedMemoryMiB.values[node]!;
  return ({ nodes }) => [...nodes.keys()].sort((a, b) => free(nodes[a]!) - free(nodes[b]!));
}

function largestFirst(a: WorkloadSpec, b: WorkloadSpec): number {
  return b.memoryMiB - a.memoryMiB || b.cpuCores - a.cpuCores || compareIds(a.name, b.name);
}

const GREEDY: Tactic = {
  order: byScore,
  spareSteps: 0,
  heedPreferences: true,
  varyStorages: false,
};

function togetherRules({ affinity }: WorkloadSpec) {
  return affinity.filter(({ mode, strict }) => strict && mode === 'together');
}

/** One member's strict TOGETHER binds the whole group, also those that get their node before it. */
function itemsOf({ tenant }: Context, workloads: readonly WorkloadSpec[]): Item[] {
  const keyOf = (rule: AffinityRule) => `${rule.group}\n${ruleKey(rule)}`;
  const binding = new Map(workloads.flatMap(togetherRules).map((rule) => [keyOf(rule), rule]));
  return workloads.map((workload) => {
    const groups = new Set(workload.affinity.map(({ group }) => group));
    const own = new Set(workload.affinity.map(keyOf));
    const partnersRules = [...binding]
      .filter(([key, { group }]) => groups.has(group) && !own.has(key))
      .map(([, rule]) => ({ tenant, rule }));
    const demand = newDemand(workload, tenant);
    return { demand: { ...demand, memberships: [...demand.memberships, ...partnersRules] } };
  });
}

/** Whether another arrangement could succeed where the greedy one failed. */
function worthSearching({ state, policy }: Context, items: readonly Item[]): boolean {
  const { index, load } = state;
  const workloads = items.map(({ demand }) => specOf(demand));
  // An unknown figure gives no room.
  const room = (total: number, used: number) => Math.max(0, total - used) || 0;
  const freeMiB = sumBy(state.readyNodes(), (node) =>
    room(index.memoryMiB[node]!, load.usedMemoryMiB.values[node]!),
  );
  if (sumBy(workloads, ({ memoryMiB }) => memoryMiB) > freeMiB + SLACK) return false;
  const freeGiB = sumBy(index.storageTotalGiB.entries(), ([storage, total]) =>
    room(total, load.storageUsedGiB.values[storage]!),
  );
  const isExact = state.snapshot.storages.length > 0 && policy.overcommit.storage === undefined;
  if (isExact && totalGiBOf(workloads.flatMap(({ disks }) => disks)) > freeGiB + SLACK)
    return false;
  // Twins fill the same slots in any order, unless they must stay together, are spread in two ways, or compete for storage.
  const [first] = workloads as [WorkloadSpec];
  const orderMatters =
    togetherRules(first).length > 0 || (first.spread?.length ?? 0) > 1 || first.disks.length > 0;
  return orderMatters || new Set(items.map(({ shape }) => shape)).size > 1;
}

/** Backtracks: by score, then packing tightly, then, if storage ran short, over storages too. */
async function rearrange(
  context: Context,
  plugins: Plugins,
  items: readonly Item[],
  heedPreferences: boolean,
): Promise<{ placed?: Placed[]; cutShort: boolean }> {
  const { nodeCount, usableStorages } = context.state.index;
  const spareSteps = Math.min(MAX_STEPS, Math.max(MIN_STEPS, Math.floor(NODE_VISITS / nodeCount)));
  const attempt = (order: NodeOrder, varyStorages: boolean) =>
    search(context, plugins, items, { order, spareSteps, heedPreferences, varyStorages });
  const first = await attempt(byScore, false);
  const result =
    !first.placed && first.cutShort ? await attempt(tightestFirst(context), false) : first;
  if (result.placed || !(first.metFullStorage || result.metFullStorage)) return result;
  const hasChoice = Object.values(usableStorages).some((nodes) =>
    nodes.some((storages) => storages.length > 1),
  );
  return hasChoice ? attempt(byScore, true) : result;
}

function hasPreferences(context: Context, { demand }: Item): boolean {
  const { affinity } = specOf(demand);
  const nodes = [...context.state.ready.keys()];
  return (
    affinity.some(({ strict }) => !strict) ||
    RULES_BY_PURPOSE.place
      .yielding(context, demand)
      .some((check) => nodes.some((node) => !check.passes(node)))
  );
}

/** A workload that its spread turns away goes last, since the others may even its group out. */
async function greedily(context: Context, plugins: Plugins, bySize: readonly Item[]) {
  const first = await search(context, plugins, bySize, GREEDY);
  let [items, latest] = [bySize, first];
  for (let deferred = 0; !latest.placed; deferred++) {
    const { refusal, after } = latest.firstRefusal!;
    const mayFitLater =
      refusal.rejections.some(({ code }) => code === SPREAD) &&
      items.slice(after + 1).some(({ demand }) => hasSpread(demand));
    if (!mayFitLater || deferred === Math.min(MAX_DEFERRALS, items.length)) return first;
    items = [...items.toSpliced(after, 1), items[after]!];
    latest = await search(context, plugins, items, GREEDY);
  }
  return latest;
}

/** Gives each workload its best node, largest first; failing that, searches for an arrangement. */
export async function placeBatch(
  context: Context,
  plugins: Plugins,
  workloads: readonly WorkloadSpec[],
): Promise<BatchResult> {
  const bySize = itemsOf(context, workloads.toSorted(largestFirst));
  const { placed, firstRefusal } = await greedily(context, plugins, bySize);
  if (placed) return { placed };
  const { refusal, after } = firstRefusal!;
  if (after === 0) return { refusal, cutShort: false };

  const items = [];
  for (const { demand } of bySize) {
    const alone = await Candidates.of(context, plugins, demand);
    const choices = alone.nodes.length;
    if (choices === 0) return { refusal: alone.refuse(), cutShort: false };
    // A filter may tell workloads apart by their names alone.
    const filtered = plugins.filters.length > 0 ? alone.nodes.join() : '';
    const shape = JSON.stringify({ ...specOf(demand), name: filtered });
    items.push({ demand, shape, choices, group: togetherRules(specOf(demand))[0]?.group ?? '' });
  }
  if (!worthSearching(context, items)) return { refusal, after, cutShort: false };

  // Partners go first and side by side, so that a node too small for them all is soon given up.
  items.sort((a, b) => compareIds(b.group, a.group) || a.choices - b.choices);
  let result = await rearrange(context, plugins, items, true);
  // A preference must not cost the batch its fit by using up the search's steps either.
  if (!result.placed && result.cutShort && items.some((one) => hasPreferences(context, one))) {
    const heedless = await search(context, plugins, bySize, { ...GREEDY, heedPreferences: false });
    if (heedless.placed) return { placed: heedless.placed };
    result = await rearrange(context, plugins, items, false);
  }
  return result.placed ? { placed: result.placed } : { refusal, after, cutShort: result.cutShort };
}
