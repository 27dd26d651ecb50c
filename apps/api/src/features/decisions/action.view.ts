import { stepsOf } from '@berth/engine';
import { actionsOf, type PlanDecision } from '../../store/decision-record.js';
import type { StoredAction } from '../../store/repositories/actions.js';

const TYPE_NAMES = { MIGRATION: 'Migration', NODE_REMOVAL: 'NodeRemoval', NODE_ORDER: 'NodeOrder' };

/** The GraphQL `Action`. */
export function actionView({ details, progress, ...action }: StoredAction) {
  const failed = action.status === 'FAILED' || action.status === 'CANCELLED';
  const { stage, nodeIds = [], leftover = 0, followUpNote, fallbackId } = progress;
  return {
    __typename: TYPE_NAMES[action.kind],
    after: [],
    ...details,
    ...action,
    failure: failed ? action.history.at(-1)!.reason : null,
    waitingFor: action.status === 'RUNNING' || action.followUp ? action.waitingFor : null,
    followingUp: action.followUp,
    followUp: followUpNote,
    stage: stage?.toUpperCase(),
    nodeIds,
    leftover,
    fallbackId,
  };
}

/** The actions that a replay gave. They are not stored, so they have no history and cannot be run. */
export function unstoredActionViews({ id, clusterId, answer }: PlanDecision) {
  const actionIds = stepsOf(answer).map((_, position) => `replay-${position + 1}`);
  return actionsOf({ answer, actionIds }).map((action, position) =>
    actionView({
      ...action,
      id: actionIds[position]!,
      clusterId,
      decisionId: id,
      status: 'PLANNED',
      history: [],
      progress: {},
      followUp: false,
      waitingFor: null,
    }),
  );
}
