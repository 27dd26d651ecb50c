import type { PlanDecision, PlannedAction } from '../../store/decision-record.js';
import type { StoredAction } from '../../store/repositories/actions.js';

const TYPE_NAMES = { MIGRATION: 'Migration', NODE_REMOVAL: 'NodeRemoval', NODE_ORDER: 'NodeOrder' };

/** The GraphQL `Action`. */
export function actionView({ details, progress, ...action }: StoredAction) {
  const failed = action.status === 'FAILED' || action.status === 'CANCELLED';
  const { stage, nodeIds = [], leftover = 0, followUpNote, fallbackId } = progress;
  return {
    __typename: TYPE_NAMES[action.kind],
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

/** An action that a replay gave. It is not stored, so it has no history and cannot be run. */
export function unstoredActionView(
  { id, clusterId }: PlanDecision,
  action: PlannedAction,
  position: number,
) {
  return actionView({
    ...action,
    id: `replay-${position + 1}`,
    clusterId,
    decisionId: id,
    status: 'PLANNED',
    history: [],
    progress: {},
    followUp: false,
    waitingFor: null,
  });
}
