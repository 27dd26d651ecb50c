import type * as Schema from '../../generated/schema.js';
import { asEnum } from '../../platform/graphql/scalars.js';
import type { PlanDecision, PlannedAction } from '../../store/decision-record.js';
import type { StoredAction } from '../../store/repositories/actions.js';

export type ActionView = Schema.ResolversParentTypes['Action'];

export function actionView(action: StoredAction): ActionView {
  const { id, clusterId, decisionId, status, history, followUp } = action;
  const { stage, nodeIds = [], leftover = 0, followUpNote, fallbackId } = action.progress;
  const common = {
    id,
    clusterId,
    decisionId,
    status,
    history,
    failure: status === 'FAILED' || status === 'CANCELLED' ? history.at(-1)!.reason : null,
    waitingFor: status === 'RUNNING' || followUp ? action.waitingFor : null,
    followingUp: followUp,
    followUp: followUpNote,
  };
  switch (action.kind) {
    case 'MIGRATION':
      return { __typename: 'Migration', ...action.details, ...common };
    case 'NODE_REMOVAL':
      return {
        __typename: 'NodeRemoval',
        ...action.details,
        ...common,
        stage: stage && asEnum(stage),
      };
    case 'NODE_ORDER':
      return {
        __typename: 'NodeOrder',
        ...action.details,
        ...common,
        nodeIds,
        leftover,
        fallbackId,
      };
  }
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
