// Why a plan's workloads did not move to a node: each step is retraced on the state that it was planned on.
import { TIE_TOLERANCE } from '@berth/sdk';
import type { Filtering } from '../fit/filters.js';
import { figureOf, imbalanceOf } from '../imbalance.js';
import type { MigrationAnswer } from '../migrate/answer.js';
import type { Usage } from '../migrate/balance.js';
import { Board, type Members } from '../migrate/board.js';
import {
  hardObstacle,
  movingObstacle,
  partyObstacle,
  restingObstacle,
} from '../migrate/mobility.js';
import { findPartners } from '../migrate/partners.js';
import { Party } from '../migrate/party.js';
import { formatFigure } from '../migrate/plan.js';
import { stepsOf } from '../migrate/verify.js';
import type { Context } from '../context.js';
import { ruledOut, verdictOf, type NodeVerdict } from './verdict.js';

export interface MigrationQuestion {
  readonly answer: MigrationAnswer;
  readonly usage: Usage;
  /** Empty for a rebalance. */
  readonly evacuated: readonly string[];
  readonly node: number;
  /** A name or an id. Left out, each workload that the plan moves or strands. */
  readonly workload?: string;
}

class Retrace {
  readonly board: Board;
  readonly #evacuating: ReadonlySet<number>;

  constructor(
    private readonly context: Context,
    private readonly filtering: Filtering,
    private readonly question: MigrationQuestion,
  ) {
    this.#evacuating = new Set(
      question.evacuated.map((nodeId) => context.state.index.nodePosition(nodeId)!),
    );
    this.board = new Board(context, question.usage, this.#evacuating);
  }

  /** Returns the plan's figure with the party on `node`. The move stays, to be undone or built on. */
  move(members: Members, node: number): number {
    this.board.offer({ parties: [members], filters: new Map(), purpose: 'mend' }, members.length);
    this.board.apply(members[0]!, node);
    return this.#figure();
  }

  /** `target` is where the plan moves the party, if it does. */
  async judge(position: number, members: Members, target?: number): Promise<NodeVerdict> {
    const { context } = this;
    const { index, snapshot } = context.state;
    const { node } = this.question;
    const [nodeId, { id, state }] = [index.nodeId(node), snapshot.workloads[position]!];
    const subject = {
      workload: id,
      chosenNodeId: target === undefined ? null : index.nodeId(target),
    };
    if (node === target) return verdictOf(subject, 'CHOSEN', `${id} moves to ${nodeId}.`);
    if (node === index.nodeOf[position])
      return verdictOf(subject, 'SOURCE', `${id} was on ${nodeId} already.`);
    if (this.#evacuating.has(node))
      return verdictOf(subject, 'EVACUATED', `${nodeId} was being emptied.`);
    const held = target === undefined && this.#obstacleTo(position, members);
    if (held) return verdictOf(subject, held.code, `${id} ${held.problem}.`);

    const party = new Party(
      context,
      members,
      await Party.filtersFor(context, this.filtering, members),
    );
    const unmet = [...this.board.limitsOn(party), ...party.preferences()].filter(
      (check) => target === undefined || check.passes(target),
    );
    const broken = ruledOut(subject, nodeId, node, [...party.checks(), ...unmet]);
    if (broken) return broken;
    if (state !== 'running') {
      const fate =
        target === undefined
          ? 'moving it changes no load'
          : `the strategy found more room on ${subject.chosenNodeId}, by allocation`;
      return verdictOf(
        subject,
        'NOT_RUNNING',
        `${id} fits ${nodeId}, but it is not running, and ${fate}.`,
      );
    }

    const [score, chosenScore] = [node, target].map((to) => {
      if (to === undefined) return this.#figure();
      const figure = this.move(members, to);
      this.board.undo();
      return figure;
    }) as [number, number];
    const gap = score - chosenScore;
    const against =
      target === undefined
        ? 'without the move, at the end of the plan'
        : `on ${subject.chosenNodeId}`;
    const [code, remark] =
      gap > TIE_TOLERANCE
        ? ['HIGHER_IMBALANCE', '']
        : gap >= -TIE_TOLERANCE
          ? ['TIE', '']
          : [
              'NOT_CHOSEN',
              target === undefined
                ? ` The plan ended without it. ${this.question.answer.summary}`
                : ' The strategy ranks by criteria of its own.',
            ];
    const message = `With ${id} on ${nodeId} the imbalance is ${formatFigure(score)}, against ${formatFigure(chosenScore)} ${against}.${remark}`;
    return { ...verdictOf(subject, code, message), score, chosenScore, gap };
  }

  #obstacleTo(position: number, members: Members) {
    const { context } = this;
    const isEvacuation = this.#evacuating.size > 0;
    if (isEvacuation && !this.#evacuating.has(context.state.index.nodeOf[position]!))
      return { code: 'NOT_EVACUATED', problem: 'was not on a node that was being emptied' };
    return partyObstacle(
      context,
      members,
      position,
      (member) =>
        hardObstacle(context, member) ??
        movingObstacle(context, member) ??
        (isEvacuation ? undefined : restingObstacle(context, member)),
    );
  }

  #figure(): number {
    const { answer } = this.question;
    return figureOf(
      imbalanceOf(this.context.state.index, this.board.balance, answer.before),
      answer,
    );
  }
}

export async function whyNotMigrate(
  context: Context,
  filtering: Filtering,
  question: MigrationQuestion,
): Promise<NodeVerdict[]> {
  const { index, snapshot } = context.state;
  const { answer, workload, evacuated } = question;
  const named = [...answer.migrations, ...answer.stranded].flatMap(
    ({ workloadId }) => index.workloadPosition(workloadId) ?? [],
  );
  const asked = new Set(
    workload === undefined
      ? named
      : snapshot.workloads.flatMap(({ id, name }, position) =>
          id === workload || name === workload ? [position] : [],
        ),
  );

  const retrace = new Retrace(context, filtering, question);
  const verdicts: NodeVerdict[] = [];
  try {
    for (const step of stepsOf(answer.migrations)) {
      const members = step.map(({ workloadId }) => index.workloadPosition(workloadId)!);
      const target = index.nodePosition(step[0]!.toNodeId)!;
      for (const member of members)
        if (asked.delete(member)) verdicts.push(await retrace.judge(member, members, target));
      retrace.move(members, target);
    }
    const moved = new Set(
      answer.migrations.map(({ workloadId }) => index.workloadPosition(workloadId)!),
    );
    const staying = [...snapshot.workloads.keys()].filter(
      (position) => !moved.has(position) && snapshot.workloads[position]!.state !== 'finished',
    );
    const partners =
      asked.size > 0
        ? findPartners(context.state, { soft: evacuated.length === 0 }, staying)
        : undefined;
    for (const position of asked)
      verdicts.push(await retrace.judge(position, partners!.get(position) ?? [position]));
    return verdicts;
  } finally {
    retrace.board.undoAll();
  }
}
