import { BerthError } from '@berth/sdk';
import { nodeNameIn, QUOTA_EXCEEDED } from '@berth/engine';
import { canSee, type Principal } from '../../platform/access/principal.js';
import type { PlaceDecision } from '../../store/decision-record.js';
import { TooManyHolds } from '../reservations/hold-budget.js';

export const WITHHELD = "The details are withheld from a tenant's token.";

function summaryFor({
  answer: { outcome, summary, placements, rejections },
}: PlaceDecision): string {
  if (outcome === 'STRATEGY_FAILED') return `The strategy failed. ${WITHHELD}`;
  if (outcome === 'DECIDED') {
    const verb = summary.startsWith('Would place') ? 'Would place' : 'Placed';
    return `${verb} ${placements.map((one) => `"${one.workload}" on ${nodeNameIn(one)}`).join(', ')}.`;
  }
  // A quota's refusal tells only of the tenant's own use.
  if (rejections[0]?.code === QUOTA_EXCEEDED) return summary;
  const codes = [...new Set(rejections.map(({ code }) => code))];
  return `There is no room for the request${codes.length > 0 ? ` (${codes.join(', ')})` : ''}.`;
}

/**
 * Scores, free room and a plugin's messages all reveal what else runs on a node, and a policy may
 * name other tenants. So the answer is built anew, from the little that is known to be the tenant's.
 */
function forTenant(decision: PlaceDecision): PlaceDecision {
  const { answer, strategy, failedStrategy, otherClusters } = decision;
  return {
    ...decision,
    policy: {} as PlaceDecision['policy'],
    strategy: { ...strategy, options: {} },
    failedStrategy: failedStrategy && { ...failedStrategy, options: {}, failure: WITHHELD },
    otherClusters: otherClusters?.map((verdict) => ({ ...verdict, message: WITHHELD })),
    answer: {
      outcome: answer.outcome,
      summary: summaryFor(decision),
      nearestMiss: null,
      rejections: answer.rejections.map(({ workload, code, count, message }) => ({
        workload,
        code,
        count,
        message: code === QUOTA_EXCEEDED ? message : WITHHELD,
        exampleIds: [],
      })),
      placements: answer.placements.map(
        ({
          workload,
          nodeId,
          nodeName,
          disks,
          templateId,
          templateNodeId,
          templateNodeName,
          existing,
          fromNodeName,
          compromises,
        }) => ({
          workload,
          nodeId,
          nodeName,
          disks,
          templateId,
          templateNodeId,
          templateNodeName,
          existing,
          fromNodeName,
          score: 1,
          terms: [],
          candidateCount: 1,
          candidates: [{ nodeId, nodeName, score: 1, terms: [] }],
          compromises: compromises.map(() => `A preference had to give way. ${WITHHELD}`),
        }),
      ),
    },
  };
}

/** A placement as a token may read it. */
export function redact(principal: Principal, decision: PlaceDecision): PlaceDecision {
  if (principal.tenant === null && !decision.otherClusters) return decision;
  const otherClusters = decision.otherClusters?.filter(({ clusterId }) =>
    canSee(principal, clusterId),
  );
  // The count would tell of clusters that the token may not see.
  const otherClusterCount = principal.clusterIds ? undefined : decision.otherClusterCount;
  const visible = { ...decision, otherClusters, otherClusterCount };
  return principal.tenant === null ? visible : forTenant(visible);
}

/** These errors quote a backend or other clusters' answers, so a tenant gets a plain message instead. */
const REVEALING_ERRORS: Partial<Record<BerthError['code'], string>> = {
  STALE_SNAPSHOT: 'There is no current snapshot to decide on; try again shortly.',
  OVERLOADED: 'Berth is busy; try again shortly.',
  CONFLICT: 'No matching cluster can be used.',
};

/** Rethrows the error of a placement as a token may read it. */
export function redactError({ tenant }: Principal) {
  return (error: unknown): never => {
    if (tenant === null || !(error instanceof BerthError) || error instanceof TooManyHolds)
      throw error;
    const message = REVEALING_ERRORS[error.code];
    throw message ? new BerthError(error.code, `${message} ${WITHHELD}`) : error;
  };
}
