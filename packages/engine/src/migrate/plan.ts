import type { Measure, MigrationPlan } from '@berth/sdk';
import type { Check } from '../fit/check.js';
import { plural, sentences } from '../format.js';
import { figureOf, imbalanceOf, type Imbalance } from '../imbalance.js';
import type { Purpose } from '../ledger/move.js';
import { PluginFailure, readAnswer, type Plugins } from '../runner.js';
import type { Context } from '../context.js';
import type { Migration, MigrationAnswer, Stranded } from './answer.js';
import type { Usage } from './balance.js';
import { Board, type Members, type Offer } from './board.js';
import { costOf, describeCost } from './cost.js';
import type { Obstacle } from './mobility.js';
import { Party } from './party.js';
import { nodeLoads, PassedOver } from './report.js';

export const formatFigure = (figure: number) => figure.toPrecision(3);

interface Terms extends Pick<Offer, 'ignoresLimits'> {
  readonly usage: Usage;
  readonly evacuating?: ReadonlySet<number>;
}

/** A plan in the making: it asks the strategy for moves, verifies them and keeps their story. */
export class Plan {
  readonly board: Board;
  readonly before: Imbalance;
  readonly migrations: Migration[] = [];
  readonly stranded: Stranded[] = [];
  /** By node, the last move that took it past a limit so that no workload would be stranded. */
  readonly compromises = new Map<string, string>();
  readonly #start: { cpuCores: Float64Array; memoryMiB: Float64Array };
  readonly #passedOver = new PassedOver();

  constructor(
    private readonly context: Context,
    private readonly plugins: Plugins,
    readonly measure: Measure,
    private readonly terms: Terms,
  ) {
    this.board = new Board(context, terms.usage, terms.evacuating);
    const { cpuCores, memoryMiB } = this.board.balance;
    this.#start = { cpuCores: cpuCores.slice(), memoryMiB: memoryMiB.slice() };
    this.before = this.imbalance();
  }

  imbalance(): Imbalance {
    return imbalanceOf(this.context.state.index, this.board.balance, this.measure);
  }

  /** The figure that the strategy lowers. */
  figure(): number {
    return figureOf(this.imbalance(), this.measure);
  }

  /** Notes a workload that was not considered. */
  passOver(workloadId: string, obstacle: Obstacle): void {
    this.#passedOver.add(workloadId, obstacle);
  }

  strand(workloadId: string, nodeId: string, { code, problem }: Obstacle): void {
    this.stranded.push({ workloadId, nodeId, code, reason: `${workloadId} ${problem}.` });
    this.passOver(workloadId, { code, problem });
  }

  /** Moves a party that has to go, or returns why it cannot. `why` opens its rationale. */
  async require(
    members: Members,
    why: string,
    further: readonly Check[] = [],
  ): Promise<Obstacle | undefined> {
    const purpose = this.terms.evacuating ? 'evacuate' : 'mend';
    const request = await this.#offer([members], purpose, members.length, further);
    if (this.board.targets(members[0]!).length === 0) {
      return {
        code: 'NO_HOME',
        problem: `fits no other node: ${this.board.nearestMiss(members[0]!)}`,
      };
    }
    const [move] = await this.#ask(request);
    if (!move) throw this.#failure('gave no node for a workload that has to move');
    this.#take(move, purpose, why);
    return undefined;
  }

  /** Lets the strategy move any of `parties`, up to `maxMigrations` workloads. */
  async improve(parties: readonly Members[], maxMigrations: number): Promise<void> {
    if (parties.length === 0 || maxMigrations <= 0) return;
    const limit = this.migrations.length + maxMigrations;
    const moves = await this.#ask(await this.#offer(parties, 'balance', maxMigrations));
    for (const [at, move] of moves.entries()) {
      if (at > 0 && (await this.#isNowFiltered(move))) {
        const unmoved = parties.filter((members) => this.board.membersOf(members[0]!));
        return this.improve(unmoved, limit - this.migrations.length);
      }
      this.#take(move, 'balance');
      if (this.migrations.length > limit)
        throw this.#failure(`planned more than ${plural(maxMigrations, 'migration')}`);
    }
  }

  /** Takes back every step after the first `count` migrations. */
  cutTo(count: number): void {
    for (const _ of new Set(this.migrations.splice(count).map(({ step }) => step)))
      this.board.undo();
  }

  answer(outcome: MigrationAnswer['outcome'], summary: string): MigrationAnswer {
    const nodes = nodeLoads(this.context.state.index, this.#start, this.board.balance);
    const rejections = this.#passedOver.rejections();
    const { before, migrations, stranded } = this;
    const { objective } = this.measure;
    return {
      outcome,
      summary,
      objective,
      before,
      after: this.imbalance(),
      nodes,
      migrations,
      stranded,
      rejections,
    };
  }

  #failure(problem: string): PluginFailure {
    return new PluginFailure('strategy', this.plugins.strategy, problem);
  }

  /** A filter sees the loads, so the moves before this one may have changed its verdict. */
  async #isNowFiltered({ workload, node }: MigrationPlan['moves'][number]): Promise<boolean> {
    if (this.plugins.filters.length === 0 || !this.board.fits(workload, node)) return false;
    const checks = await Party.filtersFor(
      this.context,
      this.plugins,
      this.board.membersOf(workload)!,
    );
    return checks.some((check) => !check.passes(node));
  }

  async #offer(
    parties: readonly Members[],
    purpose: Purpose,
    maxMigrations: number,
    further: readonly Check[] = [],
  ) {
    const filters = new Map<number, Check[]>();
    for (const members of this.plugins.filters.length + further.length > 0 ? parties : []) {
      filters.set(members[0]!, [
        ...further,
        ...(await Party.filtersFor(this.context, this.plugins, members)),
      ]);
    }
    const { ignoresLimits } = this.terms;
    return this.board.offer({ parties, filters, purpose, ignoresLimits }, maxMigrations);
  }

  async #ask(request: ReturnType<Board['offer']>): Promise<MigrationPlan['moves']> {
    const { runner, strategy } = this.plugins;
    const plan = await runner.ask(
      'migrate',
      strategy,
      { ...this.context, moves: this.board },
      request,
    );
    return readAnswer('strategy', strategy, () =>
      plan.moves.map(({ workload, node }) => ({ workload, node })),
    );
  }

  #take({ workload, node }: MigrationPlan['moves'][number], purpose: Purpose, why?: string): void {
    const { snapshot, index } = this.context.state;
    const members = this.board.membersOf(workload);
    if (!members || !this.board.fits(workload, node)) {
      const [workloadId = workload, nodeId = node] = [
        snapshot.workloads[workload]?.id,
        snapshot.nodes[node]?.id,
      ];
      throw this.#failure(`moved workload ${workloadId} to node ${nodeId}, which is not allowed`);
    }
    const toNodeId = index.nodeId(node);
    const passed = this.board.limitsPassedBy(workload, node);
    const compromise =
      passed.length > 0 &&
      `${toNodeId} ${passed.map((limit) => limit.problem(node)).join('; it also ')}.`;
    if (compromise) this.compromises.set(toNodeId, compromise);
    const overpromises =
      passed.length > 0 &&
      new Party(this.context, members).promiseLimits().some((limit) => !limit.passes(node));
    const from = this.figure();
    this.board.apply(workload, node);
    const to = this.figure();

    const step = (this.migrations.at(-1)?.step ?? 0) + 1;
    const trend = to < from ? 'falls' : to > from ? 'rises' : 'goes';
    const effect = `The imbalance ${trend} from ${formatFigure(from)} to ${formatFigure(to)}.`;
    const lowers = purpose === 'balance' && to < from;
    const terms = {
      ...(!overpromises && { purpose }),
      ...(lowers && { lowers: { ...this.measure, usage: this.terms.usage } }),
    };
    const ids = members.map((member) => snapshot.workloads[member]!.id);
    for (const member of members) {
      const { id, name, nodeId } = snapshot.workloads[member]!;
      const cost = costOf(this.context, member);
      const partners =
        ids.length > 1 && `It moves as one with ${ids.filter((other) => other !== id).join(', ')}.`;
      this.migrations.push({
        step,
        workloadId: id,
        workloadName: name,
        fromNodeId: nodeId,
        toNodeId,
        gain: from - to,
        ...cost,
        rationale: sentences(
          why,
          compromise && `A limit gives way: ${compromise}`,
          effect,
          describeCost(cost),
          partners,
        ),
        ...terms,
      });
    }
  }
}

const EQUAL_WEIGHTS: Measure = { cpuWeight: 1, memoryWeight: 1, objective: 'blended' };

/** Runs `make` on a fresh plan. The state is left as it was found, and a plugin's failure is an answer. */
export async function withPlan(
  context: Context,
  plugins: Plugins,
  terms: Terms,
  make: (plan: Plan) => Promise<MigrationAnswer>,
): Promise<MigrationAnswer> {
  let plan: Plan | undefined;
  try {
    const measure = (await plugins.runner.measure(plugins.strategy)) ?? EQUAL_WEIGHTS;
    plan = new Plan(context, plugins, measure, terms);
    return await make(plan);
  } catch (error) {
    if (!(error instanceof PluginFailure)) throw error;
    plan?.board.undoAll();
    const empty = new Plan(context, plugins, plan?.measure ?? EQUAL_WEIGHTS, terms);
    return empty.answer('STRATEGY_FAILED', error.message);
  } finally {
    plan?.board.undoAll();
  }
}
