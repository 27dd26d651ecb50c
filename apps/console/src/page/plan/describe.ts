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
