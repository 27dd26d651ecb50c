import type { Demand } from '../fit/check.js';
import type { Plugins } from '../runner.js';
import type { Context } from '../context.js';
import type { Scores } from './scores.js';
import { Step, type Placed, type Refusal } from './step.js';

export type NodeOrder = (scores: Scores) => Iterable<number>;

export interface Member {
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

/** One depth-first attempt to give every member a node. It leaves the state as it was. */
export class Search {
  firstRefusal?: { refusal: Refusal; after: number };
  metFullStorage = false;
  #stepsLeft: number;

  constructor(
    private readonly context: Context,
    private readonly plugins: Plugins,
    private readonly members: readonly Member[],
    private readonly tactic: Tactic,
  ) {
    this.#stepsLeft = members.length + tactic.spareSteps;
  }

  get cutShort(): boolean {
    return this.#stepsLeft <= 0;
  }

  run(): Promise<Placed[] | undefined> {
    return this.#from(0);
  }

  /** `tried` holds the nodes on which a twin of this workload has already led nowhere. */
  async #from(depth: number, tried?: ReadonlySet<number>): Promise<Placed[] | undefined> {
    const { context, plugins, members, tactic } = this;
    const member = members[depth];
    if (member === undefined) return [];
    this.#stepsLeft--;
    const step = await Step.screen(context, plugins, member.demand);
    this.metFullStorage ||= step.metFullStorage;
    if (step.candidates.length === 0)
      this.firstRefusal ??= { refusal: step.refuse(), after: depth };

    const nextIsTwin = member.shape !== undefined && member.shape === members[depth + 1]?.shape;
    const deadEnds = new Set(tried);
    for await (const tier of step.tiers(tactic.heedPreferences)) {
      for (const position of tactic.order(tier.scores)) {
        const node = tier.scores.nodes[position]!;
        if (deadEnds.has(node)) continue;
        for (const charge of step.chargesOn(node, tactic.varyStorages)) {
          context.state.load.add(charge, 1);
          const rest = await this.#from(depth + 1, nextIsTwin ? deadEnds : undefined).finally(() =>
            context.state.load.add(charge, -1),
          );
          if (rest) return [step.accept(tier, position, charge), ...rest];
          if (tactic.spareSteps === 0 || this.cutShort) return undefined;
        }
        deadEnds.add(node);
      }
    }
    return undefined;
  }
}
