type Described =
  | { workloadName: string; fromNodeName: string; toNodeName: string }
  | { workloadName: string; diskId: string; fromStorageId: string; toStorageId: string }
  | { nodeName: string }
  | { expectedMoves: number; nodeName?: string }
  | { count: number; flavorId: string; zone: string | null };

export function describeAction(action: Described): string {
  if ('diskId' in action) {
    return `Move ${action.diskId} of ${action.workloadName} from ${action.fromStorageId} to ${action.toStorageId}`;
  }
  if ('workloadName' in action) {
    return `Move ${action.workloadName} from ${action.fromNodeName} to ${action.toNodeName}`;
  }
  if ('expectedMoves' in action)
    return action.nodeName === undefined ? 'Level the cluster' : `Service ${action.nodeName}`;
  if ('nodeName' in action) return `Remove ${action.nodeName}`;
  return `Order ${action.count} × ${action.flavorId}${action.zone ? ` in ${action.zone}` : ''}`;
}
