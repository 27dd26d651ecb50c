import { number } from '../format';

/** Such as "a, b and c", or "a, b, c, d, e and 7 more". */
export function listed(names: readonly string[], most = 5): string {
  const shown =
    names.length > most ? [...names.slice(0, most), `${number(names.length - most)} more`] : names;
  return shown.length > 1 ? `${shown.slice(0, -1).join(', ')} and ${shown.at(-1)}` : shown.join();
}

/** Ascending numbers with their runs joined, such as "1 to 40, 43 and 44". */
export function ranges(numbers: readonly number[]): string {
  const runs: number[][] = [];
  for (const one of numbers) {
    if (runs.at(-1)?.at(-1) === one - 1) runs.at(-1)!.push(one);
    else runs.push([one]);
  }
  return listed(
    runs.flatMap((run) => (run.length > 2 ? `${run[0]} to ${run.at(-1)}` : run.map(String))),
    8,
  );
}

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
