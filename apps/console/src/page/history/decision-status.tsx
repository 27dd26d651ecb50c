import type { DecisionRow } from '../api/decisions';
import { StandingTag } from '../plan/standing-tag';
import { Status } from '../ui/status';

/** A plan's outcome is only its promise, so a plan shows how it really stands. */
export function DecisionStatus({ decision }: { decision: DecisionRow }) {
  return decision.kind === 'PLACE' ? (
    <Status of={decision.outcome} />
  ) : (
    <StandingTag plan={decision} />
  );
}
