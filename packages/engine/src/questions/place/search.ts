import type { Demand } from '../../constraints/demand.js';
import type { Plugins } from '../../plugins/runner.js';
import type { Context } from '../../state/context.js';
import type { Scores } from './scores.js';
import { Candidates, type Placed, type Refusal } from './candidates.js';

export type NodeOrder = (scores: Scores) => Iterable<number>;

/** One workload of a batch. */
export interface Item {
  readonly demand: Demand;
  /** The same for twins: workloads that could swap nodes unnoticed. */
  readonly shape?: string;
}

export interface Tactic {
  readonly order: NodeOrder;
  /** Beyond one per workload. With none it is greedy: it gives up at the first with no node. */
  readonly spareSteps: number;
  readonly heedPreferences: boolean;
  /** Also tries other storages than the emptiest. */
  readonly varyStorages: boolean;
}

/** One depth-first attempt to give every workload a node. It leaves the state as it was. */
export async function search(
  context: Context,
  plugins: Plugins,
  items: readonly Item[],
  tactic: Tactic,
) {
  let stepsLeft = items.length + tactic.spareSteps;
  let firstRefusal: { refusal: Refusal; after: number } | undefined;
  let metFullStorage = false;

  /** `tried` holds the nodes on which a twin of this workload has already led nowhere. */
  async function from(depth: number, tried?: ReadonlySet<number>): Promise<Placed[] | undefined> {
    const item = items[depth];
    if (item === undefined) return [];
    stepsLeft--;
    const candidates = await Candidates.of(context, plugins, item.demand);
    metFullStorage ||= candidates.metFullStorage;
    if (candidates.nodes.length === 0)
      firstRefusal ??= { refusal: candidates.refuse(), after: depth };

    const nextIsTwin = item.shape !== undefined && item.shape === items[depth + 1]?.shape;
    const deadEnds = new Set(tried);
    for await (const tier of candidates.tiers(tactic.heedPreferences)) {
      for (const position of tactic.order(tier.scores)) {
        const node = tier.scores.nodes[position]!;
        if (deadEnds.has(node)) continue;
        for (const disks of candidates.disksOn(node, tactic.varyStorages)) {
          const { mark } = context.state;
          context.state.put(item.demand.members[0]!, node, disks);
          const rest = await from(depth + 1, nextIsTwin ? deadEnds : undefined);
          context.state.undoTo(mark);
          if (rest) return [candidates.accept(tier, position, disks), ...rest];
          if (tactic.spareSteps === 0 || stepsLeft <= 0) return undefined;
        }
        deadEnds.add(node);
      }
    }
    return undefined;
  }

  const placed = await from(0);
  return { placed, firstRefusal, metFullStorage, cutShort: stepsLeft <= 0 };
}
