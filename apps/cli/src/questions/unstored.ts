// The engine's answers in the shape that a server gives them.
import {
  objectiveValueOf,
  withNames,
  type AnswerOf,
  type Migration,
  type NodeOrder,
  type NodeRemoval,
  type PlanKind,
} from '@berth/engine';
import type { Origin } from '../decide/origin.js';
import type { Move, Order, Plan, Progress, Removal } from '../plan/plan.js';

const NO_FOLLOW_UP = { followingUp: false, followUp: null };

/** These actions have no ids, so `after` has their places in the plan, from 1. */
function planned(after: readonly number[] = []): Progress {
  return {
    id: null,
    after: after.map((position) => String(position + 1)),
    status: 'PLANNED',
    failure: null,
    waitingFor: null,
    history: [],
  };
}

function moveOf({
  purpose: _purpose,
  lowers: _lowers,
  prepares: _prepares,
  after,
  ...shown
}: Migration): Move {
  return { storageMap: [], ...withNames(shown), ...planned(after) };
}

function orderOf({ after, ...order }: NodeOrder): Order {
  return {
    ...order,
    cost: order.cost ?? null,
    ...planned(after),
    nodeIds: [],
    nodeNames: [],
    leftover: 0,
    ...NO_FOLLOW_UP,
    fallbackId: null,
  };
}

function removalOf({ createIndex: _createIndex, after, ...removal }: NodeRemoval): Removal {
  return {
    ...withNames(removal),
    homes: removal.homes.map(withNames),
    ...planned(after),
    stage: null,
    ...NO_FOLLOW_UP,
  };
}

export function unstoredPlan(origin: Origin, kind: PlanKind, answer: AnswerOf<PlanKind>): Plan {
  const rejections = answer.rejections.map(withNames);
  if ('services' in answer) {
    const { terms: _, levelling, ...shown } = answer;
    const services = answer.services.map(({ after, ...service }) => ({
      ...withNames(service),
      staying: service.staying.map(withNames),
      ...planned(after),
      stage: null,
      claimedBy: null,
      planIds: [],
      ...NO_FOLLOW_UP,
    }));
    return {
      ...origin,
      kind: 'MAINTAIN',
      ...shown,
      services,
      levelling: levelling ? { ...levelling, ...planned(levelling.after), planIds: [] } : null,
      migrations: [],
      blockers: answer.blockers.map(withNames).map((blocker) => ({
        ...blocker,
        workloadId: blocker.workloadId ?? null,
        workloadName: blocker.workloadName ?? null,
      })),
    };
  }
  if ('diskMoves' in answer) {
    const diskMoves = answer.diskMoves.map(
      ({ limit: _limit, isNamed: _isNamed, volumeId: _volumeId, ...move }) => ({
        ...withNames(move),
        ...planned(),
      }),
    );
    const storages = answer.storages.map((load) => ({
      ...load,
      nodeName: load.nodeName ?? load.nodeId,
    }));
    return {
      ...origin,
      kind: 'BALANCE_STORAGE',
      ...answer,
      diskMoves,
      storages,
      stranded: answer.stranded.map(withNames),
      rejections,
    };
  }
  if ('saving' in answer) {
    const { changes: _, migrations = [], ...shown } = answer;
    return {
      ...origin,
      kind: 'CONSOLIDATE',
      ...shown,
      orders: answer.orders.map(orderOf),
      migrations: migrations.map(moveOf),
      removals: answer.removals.map(removalOf),
      unpriced: answer.unpriced.map(withNames),
      unchecked: answer.unchecked.map(withNames),
      rejections,
    };
  }
  if ('orders' in answer) {
    return {
      ...origin,
      kind: 'SCALE_OUT',
      ...answer,
      cost: answer.cost ?? null,
      orders: answer.orders.map(orderOf),
      setAside: answer.setAside.map(withNames),
      unchecked: answer.unchecked.map(withNames),
      rejections,
      fallbacks: [],
    };
  }
  if ('removals' in answer) {
    const { nodeSelector: _, migrations = [], ...shown } = answer;
    return {
      ...origin,
      kind: 'SCALE_IN',
      ...shown,
      migrations: migrations.map(moveOf),
      removals: answer.removals.map(removalOf),
      unchecked: answer.unchecked.map(withNames),
      rejections,
    };
  }
  const { ownObjective: _, emptiedIds: __, peak, ...shown } = answer;
  return {
    ...origin,
    kind: kind === 'EVACUATE' ? kind : 'REBALANCE',
    ...shown,
    objective: answer.objective === 'blended' ? 'BLENDED' : 'PER_RESOURCE',
    objectiveValue: objectiveValueOf(answer),
    peak: peak
      ? {
          before: withNames(peak.before),
          after: withNames(peak.after),
          lowerBound: peak.lowerBound ?? null,
        }
      : null,
    nodes: answer.nodes.map(withNames),
    stranded: answer.stranded.map(withNames),
    rejections,
    migrations: answer.migrations.map(moveOf),
  };
}
