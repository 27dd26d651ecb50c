// Runs the search, and holds what it finds to the packing that a plan is verified by.
import { linkedSets } from '../../collections/collections.js';
import { nodeOf } from '../../constraints/demand.js';
import type { Home } from '../../ledger/removal.js';
import { Emptying, type Refusal } from '../../plan/emptying.js';
import { Minimums } from '../../plan/minimums.js';
import { arrivalOf } from '../../plan/removal-rules.js';
import type { Migration } from '../../plan/steps.js';
import type { Filtering } from '../../plugins/runner.js';
import type { Context } from '../../state/context.js';
import { movesToEmpty } from '../scale-in/moves.js';
import { optionsOf, type Options } from './options.js';
import type { ConsolidateInput } from './request.js';
import { search } from './search.js';
import { refusalOf } from './selection.js';

interface Found {
  /** The nodes that go, ascending, each with the homes of its work. */
  readonly removed: ReadonlyMap<number, { readonly homes: readonly Home[] }>;
  /** Each new node, with the existing ones that it is bought in place of. */
  readonly bought: ReadonlyMap<number, readonly number[]>;
}

export interface Chosen extends Found {
  readonly options: Options;
  /** Why each of the other candidates stays. */
  readonly refused: ReadonlyMap<number, Refusal>;
  /** The nodes that could go with no new node, although their work may now be on one. */
  readonly outright: ReadonlySet<number>;
  readonly migrations?: readonly Migration[];
}

/** By the node that goes, the new nodes that it cannot go without. */
export function awaitedBy({ context }: Options, { removed, bought }: Found) {
  const awaited = new Map([...removed.keys()].map((node) => [node, new Set<number>()]));
  for (const [node, replaced] of bought) for (const old of replaced) awaited.get(old)!.add(node);
  for (const [node, { homes }] of removed)
    for (const { nodeId } of homes) {
      const home = context.state.index.nodePosition(nodeId)!;
      if (bought.has(home)) awaited.get(node)!.add(home);
    }
  return awaited;
}

/** The sets of nodes, going and coming, that stand or fall together. */
function dependentSets(options: Options, found: Found): number[][] {
  const links = [...awaitedBy(options, found)].map(([node, awaited]) => [node, ...awaited]);
  return linkedSets([...found.removed.keys(), ...found.bought.keys()], links);
}

/** The search judges each workload at its own turn, and a rule that depends on the others may have been broken since. */
async function confirm(
  { context, offerOf }: Options,
  filtering: Filtering,
  { removed, bought }: Found,
) {
  const { state } = context;
  const { mark } = state;
  const nodes = [...removed.keys()];
  const arrival = arrivalOf(context, true);
  for (const node of bought.keys()) state.reopen(node);
  if (offerOf.size > 0)
    state.supposed = new Set([...offerOf.keys()].filter((node) => !bought.has(node)));
  const minimums = new Minimums(context);
  const minimum = minimums.check();
  const emptying = new Emptying(context, filtering, arrival, nodes);
  for (const node of nodes) state.close(node);
  const failed = new Map<number, Refusal>();
  const holdsWhole = minimums.allows(nodes) && (await emptying.removeAsPlanned(removed));
  for (const [node, { homes }] of holdsWhole ? [] : removed) {
    const refusal = minimum.passes(node)
      ? await emptying.remove(node, homes)
      : refusalOf(minimum.code, minimum.problem(node));
    if (refusal) failed.set(node, refusalOf(refusal.code, refusal.explain()));
    else minimums.remove(node);
  }
  if (failed.size > 0) return { failed };

  const moved =
    arrival === 'migration' ? await movesToEmpty(context, nodes, emptying, mark) : undefined;
  if (moved && 'refusal' in moved) return { failed: new Map([[moved.node, moved.refusal]]) };
  const housed = new Map(nodes.map((node) => [node, { homes: emptying.homesOf(node) }]));
  return { removed: housed, bought, ...moved };
}

/** It leaves the state as it found it. */
export function choose(actual: Context, filtering: Filtering, input: ConsolidateInput) {
  return actual.state.trying(async (): Promise<Chosen> => {
    const options = await optionsOf(actual, filtering, input);
    const { state } = options.context;
    const { refused, outright, ...first } = state.peek(() => {
      const searched = search(options, input);
      const { selection } = searched;
      const homesOf = (node: number) =>
        options.candidates.get(node)!.flatMap((demand) => {
          const nodeId = state.index.nodeId(nodeOf(state, demand)!);
          return demand.members.map(({ id }) => ({ workloadId: id, nodeId }));
        });
      const nodes = [...selection.removed].sort((a, b) => a - b);
      return {
        refused: searched.refused,
        outright: searched.outright,
        removed: new Map(nodes.map((node) => [node, { homes: homesOf(node) }])),
        bought: new Map([...selection.bought].sort(([a], [b]) => a - b)),
      };
    });

    let found: Found = first;
    while (found.removed.size > 0) {
      const result = await state.trying(() => confirm(options, filtering, found));
      if (!result.failed) {
        for (const node of result.removed.keys()) refused.delete(node);
        return { options, refused, outright, ...result };
      }
      const { failed } = result;
      const lost = new Set(
        dependentSets(options, found)
          .filter((nodes) => nodes.some((node) => failed.has(node)))
          .flat(),
      );
      const withOthers = refusalOf(
        'WORK_DOES_NOT_FIT',
        'could only be replaced together with a node that has to stay',
      );
      for (const node of lost)
        if (found.removed.has(node)) refused.set(node, failed.get(node) ?? withOthers);
      found = {
        removed: new Map([...found.removed].filter(([node]) => !lost.has(node))),
        bought: new Map([...found.bought].filter(([node]) => !lost.has(node))),
      };
    }
    return { options, refused, outright, ...found };
  });
}
