// What each kind of extension is put through on one cluster.
import { objectiveValueOf, type Context, type Plugins } from '@berth/engine';
import type {
  FilterVerdict,
  MigrationPlan,
  Question,
  RemovalOrder,
  WorkloadSpec,
} from '@berth/sdk';
import { resultOf } from '../case.js';

export interface Outcome {
  readonly decisions: readonly { readonly outcome: string; readonly summary: string }[];
  /** The part of the answer that may not depend on the order of the snapshot's lists, by id. */
  readonly essence: unknown;
  /** Whether a rebalance lowered the strategy's objective. Undefined when it proposed no move. */
  readonly isLowered?: boolean;
}

interface Given {
  readonly context: Context;
  readonly plugins: Plugins;
  readonly workloads: readonly WorkloadSpec[];
  /** What the plugin itself has returned so far. */
  readonly answers: readonly unknown[];
}

export interface Exercise {
  /** What a usable answer is. */
  readonly contract: string;
  run(given: Given): Promise<Outcome>;
}

export const EXERCISES: Readonly<Record<Question | 'filter', Exercise>> = {
  place: {
    contract:
      'Return { scores }, with a number from 0 to 1 for each candidate. Mind divisions by 0, the NaN figures of nodes that are not ready, and allocations above 100%.',
    async run({ context, plugins, workloads }) {
      const single = await resultOf('PLACE', context, plugins, {
        workloads: workloads.slice(0, 1),
      });
      const batch = await resultOf('PLACE', context, plugins, { workloads });
      const candidates = single.candidates(workloads[0]!.name, Infinity);
      const scoreOf = Object.fromEntries(candidates.map(({ nodeId, score }) => [nodeId, score]));
      return { decisions: [single.answer, batch.answer], essence: { scoreOf } };
    },
  },
  migrate: {
    contract:
      'Return { moves }, within maxMigrations. Take each workload from movables.workload and each node from whatIf.targets, and apply a move before choosing the next. An objective returns { name, value }, with a finite value. Mind the NaN figures of nodes that are not ready.',
    async run({ context, plugins, answers }) {
      const plan = await resultOf('REBALANCE', context, plugins, { maxMigrations: 3 });
      const hasProposed = answers.some(
        (given) => (given as MigrationPlan | undefined)?.moves?.length,
      );
      const { before, after } = objectiveValueOf(plan.answer);
      const { answer: evacuation } = await resultOf('EVACUATE', context, plugins, {
        nodeIds: ['node-1'],
      });
      const moves = plan.answer.migrations.map((move) => `${move.workloadId} to ${move.toNodeId}`);
      return {
        decisions: [plan.answer, evacuation],
        essence: { moves: moves.sort(), objective: plan.answer.ownObjective },
        isLowered: hasProposed ? after < before : undefined,
      };
    },
  },
  scaleIn: {
    contract:
      "Return { nodes }, each a { node, reason } whose node is one of the request's candidates, at most once.",
    async run({ context, plugins, answers }) {
      const { answer: decision } = await resultOf('SCALE_IN', context, plugins, { count: 2 });
      const listed =
        decision.outcome === 'STRATEGY_FAILED'
          ? undefined
          : (answers[0] as RemovalOrder | undefined);
      const accepted = Array.from(listed?.nodes ?? [], ({ node }) =>
        context.state.index.nodeId(node),
      );
      return { decisions: [decision], essence: { accepted: accepted.sort().join(', ') } };
    },
  },
  scaleOut: {
    contract:
      "Return { orders }, with each offer and each demand at most once, within the offer's takes, capacity and room, and the pool's room.",
    async run({ context, plugins }) {
      const { answer: decision } = await resultOf('SCALE_OUT', context, plugins, {});
      const orders = decision.orders.map(({ count, flavorId }) => `${count} of ${flavorId}`);
      return { decisions: [decision], essence: { orders: orders.sort() } };
    },
  },
  filter: {
    contract:
      'Return { allowed, reason }, with an entry for every node of snapshot.nodes, ready or not. A node may lack any label.',
    async run({ context, plugins, workloads, answers }) {
      const { answer } = await resultOf('PLACE', context, plugins, { workloads });
      const verdict = answers[0] as Partial<FilterVerdict> | undefined;
      const allowed = Object.fromEntries(
        context.state.snapshot.nodes.map(({ id }, at) => [id, Boolean(verdict?.allowed?.[at])]),
      );
      return { decisions: [answer], essence: { allowed } };
    },
  },
};
