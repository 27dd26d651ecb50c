import { stepsOf } from '@berth/engine';
import type * as Schema from '../../generated/schema.js';
import { asEnum } from '../../platform/graphql/scalars.js';
import { actionsOf, type PlanDecision } from '../../store/decision-record.js';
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
    after: action.details.after ?? [],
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
