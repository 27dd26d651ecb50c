import { asEnum, stepsOf, withNames, type RemovalStage, type ServiceStage } from '@berth/engine';
import type * as Schema from '../../generated/schema.js';
import type { PlanDecision } from '../../store/decision-record.js';
import { actionsOf, type StoredAction } from '../../store/repositories/actions.js';

export type ActionView = Schema.ResolversParentTypes['Action'];

export function actionView(action: StoredAction): ActionView {
  const { status, history, followUp } = action;
  const {
    stage,
    nodeIds = [],
    leftover = 0,
    followUpNote,
    fallbackId,
    planIds = [],
  } = action.progress;
  const common = {
    ...action,
    nodeIds,
    nodeNames: action.progress.nodeNames ?? nodeIds,
    leftover,
    fallbackId,
    after: action.details.after ?? [],
    failure: status === 'FAILED' || status === 'CANCELLED' ? history.at(-1)!.reason : null,
    waitingFor: status === 'RUNNING' || followUp ? action.waitingFor : null,
    withdrawn: action.progress.withdrawn,
    followingUp: followUp,
    followUp: followUpNote,
  };
  switch (action.kind) {
    case 'MIGRATION':
      return { __typename: 'Migration', storageMap: [], ...withNames(action.details), ...common };
    case 'DISK_MOVE':
      return { __typename: 'DiskMove', ...withNames(action.details), ...common };
    case 'NODE_REMOVAL':
      return {
        __typename: 'NodeRemoval',
        stage: stage && asEnum(stage as RemovalStage),
        ...withNames(action.details),
        homes: action.details.homes.map(withNames),
        ...common,
      };
    case 'NODE_SERVICE':
      return {
        __typename: 'NodeService',
        ...withNames(action.details),
        ...common,
        stage: stage && asEnum(stage as ServiceStage),
        staying: (action.progress.staying ?? action.details.staying).map(withNames),
        claimedBy: action.progress.claimedBy,
        planIds,
      };
    case 'LEVELLING':
      return { __typename: 'Levelling', ...action.details, ...common, planIds };
    case 'NODE_ORDER': {
      const { count } = action.details;
      const shortfall = count - (action.progress.expected ?? count);
      return { __typename: 'NodeOrder', ...action.details, ...common, shortfall };
    }
  }
}

/** The actions that a replay gave. They are not stored, so they have no history and cannot be run. */
export function unstoredActionViews(plan: PlanDecision) {
  const actionIds = stepsOf(plan.answer).map((_, position) => `replay-${position + 1}`);
  return actionsOf({ ...plan, actionIds }).map((action) => actionView({ ...action, history: [] }));
}
