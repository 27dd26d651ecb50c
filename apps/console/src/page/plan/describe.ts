import type { Action } from '../api/decisions';
import { nodeName } from '../format';

type Described =
  | { workloadName: string; fromNodeId: string; toNodeId: string }
  | { nodeId: string; labels: Record<string, string> }
  | { count: number; flavorId: string; zone: string | null };

export function describeAction(action: Described): string {
  if ('workloadName' in action) {
    return `Move ${action.workloadName} from ${action.fromNodeId} to ${action.toNodeId}`;
  }
  if ('nodeId' in action) return `Remove ${nodeName(action.nodeId, action.labels)}`;
  return `Order ${action.count} × ${action.flavorId}${action.zone ? ` in ${action.zone}` : ''}`;
}

/** What needs someone comes first. */
const PRECEDENCE = [
  'AWAITING_CLIENT',
  'RUNNING',
  'QUEUED',
  'FAILED',
  'CANCELLED',
  'SUCCEEDED',
  'PLANNED',
] as const;

export function tally(actions: readonly Pick<Action, 'status'>[]) {
  return PRECEDENCE.map((status) => ({
    status,
    count: actions.filter((action) => action.status === status).length,
  })).filter(({ count }) => count > 0);
}
