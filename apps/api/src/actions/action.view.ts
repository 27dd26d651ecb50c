import type { Migration } from '@berth/engine';
import type { StoredAction } from '../store/action-table.js';

/** The GraphQL `Migration`. */
export function actionView({ details, ...action }: StoredAction) {
  const failed = action.status === 'FAILED' || action.status === 'CANCELLED';
  return {
    __typename: 'Migration',
    ...details,
    ...action,
    failure: failed ? action.history.at(-1)!.reason : null,
  };
}

/** A migration that a replay gave. It is not stored, so it has no history and cannot be run. */
export function unstoredActionView(
  clusterId: string,
  decisionId: string,
  details: Migration,
  position: number,
) {
  return actionView({
    id: `replay-${position + 1}`,
    clusterId,
    decisionId,
    status: 'PLANNED',
    details,
    history: [],
  });
}
