import { TIE_TOLERANCE } from '@berth/sdk';
import type { Violation } from '../../constraints/check.js';
import { namesOf, nodeOf, put, type Demand } from '../../constraints/demand.js';
import { promisedOnce, underLoadLimit } from '../../constraints/safe-limits.js';
import type { Purpose } from '../../ledger/move.js';
import { sparesOnMove } from '../../packing/spare-nodes.js';
import { figureFor } from '../../plan/goal.js';
import type { Migration } from '../../plan/steps.js';
import type { Context } from '../../state/context.js';
import { storageMapOf } from '../../state/disks.js';
import type { Imbalance } from '../../state/imbalance.js';
import { peakOf, pressureOf, type Shares } from '../../state/peak.js';
import { listed, sentences } from '../../text/format.js';
import type { Usage } from '../../policy/policy.js';
import { Aim } from './aim.js';
import { nodeLoads, PassedOver, type MigrationAnswer, type Stranded } from './answer.js';
import { costOf, describeCost } from './cost.js';
import { describeMove } from './peak-text.js';
import { namedNode, nameField } from '../../text/names.js';

export interface Motive {
  readonly purpose: Purpose;
  /** Opens the rationale. */
  readonly why?: string;
  /** The move is made only for the sake of later steps. */
  readonly prepares?: boolean;
}

/** A node whose busiest hour is within this of its load now is taken to be at its busiest. */
const NOISE = 0.02;

const highestOn = ({ cpu, memory }: Shares, node: number) => Math.max(cpu[node]!, memory[node]!);

/** A plan of moves in the making. It makes each move on the state, and writes down what that does. */
export class MovePlan {
  readonly migrations: Migration[] = [];
  readonly stranded: Stranded[] = [];
  readonly passedOver: PassedOver;
  /** The moves that take a node past a limit, so that no workload is stranded. */
  readonly compromises: { nodeName: string; text: string; overpromises: boolean }[] = [];
  readonly #before: Imbalance;
  readonly #loadsBefore: { cpuCores: Float64Array; memoryMiB: Float64Array };
  /** Given when the strategy lowers the peak. */
  readonly sharesBefore: Shares | undefined;
  /** The aim's value now. */
  value: number;

  private constructor(
    readonly context: Context,
    readonly aim: Aim,
    readonly initialValue: number,
  ) {
    const { cpuCores, memoryMiB } = aim.loads();
    this.#loadsBefore = { cpuCores: cpuCores.slice(), memoryMiB: memoryMiB.slice() };
    this.#before = aim.imbalance();
    this.sharesBefore = aim.peak && aim.shares();
    this.value = initialValue;
    this.passedOver = new PassedOver(context.state.index);
  }

  static async open(context: Context, aim: Aim): Promise<MovePlan> {
    return new MovePlan(context, aim, await aim.value());
  }

  /** The answer when a plugin has failed: the cluster as it is, with no moves. */
  static failed(context: Context, usage: Usage, summary: string): MigrationAnswer {
    return new MovePlan(context, new Aim(context, usage), NaN).answer('STRATEGY_FAILED', summary);
  }

  /** `name` is for a workload that the snapshot does not have. */
  strand(workloadId: string, nodeId: string, { code, problem }: Violation, name?: string): void {
    const { index } = this.context.state;
    const workloadName = name ?? index.workloadNameOf(workloadId);
    this.stranded.push({
      workloadId,
      ...nameField('workloadName', workloadId, workloadName),
      ...namedNode(index, nodeId),
      code,
      reason: `${workloadName} ${problem}.`,
    });
    this.passedOver.add(workloadId, { code, problem }, workloadName);
  }

  /** Adds a step, which must fit. Undoing it on the state takes it out of the plan again. */
  async add(demand: Demand, node: number, { purpose, why, prepares }: Motive): Promise<void> {
    const { context, aim, migrations, compromises } = this;
    const { state } = context;
    const source = nodeOf(state, demand)!;
    const [fromNodeId, toNodeId] = [state.index.nodeId(source), state.index.nodeId(node)];
    const [count, compromised, from] = [migrations.length, compromises.length, this.value];
    state.onUndo(
      () => ([migrations.length, compromises.length, this.value] = [count, compromised, from]),
    );

    const compromise = purpose === 'evacuate' ? this.#noteCompromise(demand, node) : undefined;
    const goal = purpose === 'balance' ? aim.goal : undefined;
    const shares = aim.peak && aim.shares();
    const figure = goal && figureFor(state, goal);
    // A move for the busy hours must not be cancelled for gaining nothing at the time that it starts.
    const isForLater =
      shares && highestOn(shares, source) > highestOn(aim.sharesNow(), source) + NOISE;
    const disksNow = () => demand.members.map((member) => state.chargesNow(member)[0]!.disks);
    const disksBefore = disksNow();
    put(state, demand, node);
    const disksAfter = disksNow();
    const to = (this.value = await aim.value());
    const sharesAfter = shares && aim.shares();

    const step = (migrations.at(-1)?.step ?? 0) + 1;
    const trend = to < from ? 'falls' : to > from ? 'rises' : 'goes';
    const effect = sharesAfter
      ? describeMove(state, shares, sharesAfter, source, node)
      : `The ${aim.name} ${trend} from ${aim.format(from)} to ${aim.format(to)}.`;
    // A move that relieves the second hottest node helps, although the peak stays.
    const pressure = ({ cpu, memory }: Shares) => pressureOf(state, cpu, memory);
    const helps = sharesAfter
      ? pressure(sharesAfter) < pressure(shares) - TIE_TOLERANCE
      : to < from;
    const helpsNow = goal && helps && !isForLater && figureFor(state, goal) < figure!;
    const isUphill = purpose === 'balance' && aim.isKnown && !helps;
    const ids = demand.members.map(({ id }) => id);
    // A parked workload has to go on to its place, whatever the loads are by then.
    const wasParked = migrations.some(({ workloadId }) => ids.includes(workloadId));
    const names = namesOf(state, demand);
    for (const [at, { id, workload, position }] of demand.members.entries()) {
      const cost = costOf(context, position!);
      const storageMap = storageMapOf(state.index, disksBefore[at]!, disksAfter[at]!);
      const partners = ids.length > 1 && `It moves as one with ${listed(names.toSpliced(at, 1))}.`;
      migrations.push({
        step,
        workloadId: id,
        workloadName: workload!.name,
        fromNodeId,
        toNodeId,
        ...nameField('fromNodeName', fromNodeId, state.index.nodeName(source)),
        ...nameField('toNodeName', toNodeId, state.index.nodeName(node)),
        gain: from - to,
        ...cost,
        rationale: sentences(
          why,
          compromise && `A limit gives way: ${compromise.text}`,
          effect,
          ...storageMap.map(
            (pair) => `Its disks on ${pair.fromStorageId} go to ${pair.toStorageId}.`,
          ),
          describeCost(cost),
          partners,
        ),
        ...(storageMap.length > 0 && { storageMap }),
        ...(!compromise?.overpromises && { purpose }),
        ...(helpsNow && !wasParked && { lowers: goal }),
        ...((prepares ?? isUphill) && { prepares: true }),
      });
    }
  }

  answer(outcome: MigrationAnswer['outcome'], summary: string): MigrationAnswer {
    const {
      context: { state },
      aim,
    } = this;
    const peakBefore = this.sharesBefore && peakOf(state, this.sharesBefore);
    return {
      outcome,
      summary,
      objective: aim.measure.objective,
      before: this.#before,
      after: aim.imbalance(),
      ...(aim.own && {
        ownObjective: { name: aim.own.name, before: this.initialValue, after: this.value },
      }),
      ...(peakBefore && { peak: { before: peakBefore, after: peakOf(state, aim.shares())! } }),
      nodes: nodeLoads(state.index, this.#loadsBefore, aim.loads()),
      migrations: [...this.migrations],
      stranded: this.stranded,
      rejections: this.passedOver.rejections(),
    };
  }

  #noteCompromise(demand: Demand, node: number) {
    const { context } = this;
    const [promises, ...others] = [promisedOnce, underLoadLimit, sparesOnMove].map((limit) =>
      limit(context, demand).filter((check) => !check.passes(node)),
    );
    const problems = [promises!, ...others].flat().map((check) => check.problem(node));
    if (problems.length === 0) return undefined;
    const nodeName = context.state.index.nodeName(node);
    this.compromises.push({
      nodeName,
      text: `${nodeName} ${problems.join('; it also ')}.`,
      overpromises: promises!.length > 0,
    });
    return this.compromises.at(-1);
  }
}
