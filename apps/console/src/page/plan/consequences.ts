import type {
  ConsolidationPlan,
  MigrationPlan,
  Plan,
  ScaleInPlan,
  ScaleOutPlan,
  StoragePlan,
} from '../api/decisions';
import { gib, hourly, mib, plural } from '../format';

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

function ofMigrations(plan: MigrationPlan | ScaleInPlan | ConsolidationPlan, pushed: boolean) {
  const { migrations } = plan;
  const stranded = 'stranded' in plan ? plan.stranded : [];
  const { nodeIds } = plan.request as { nodeIds?: string[] };
  // The request has a name or an id for each.
  const names = new Map(
    'nodes' in plan ? plan.nodes.map((node) => [node.nodeId, node.nodeName]) : [],
  );
  const memory = sum(migrations.map(({ memoryMiB }) => memoryMiB));
  const disk = sum(migrations.map(({ diskGiB }) => diskGiB));
  return [
    nodeIds &&
      `Berth cordons ${nodeIds.map((given) => names.get(given) ?? given).join(', ')}. The cordon stays until you lift it.`,
    migrations.length > 0 &&
      `${plural(migrations.length, 'workload')} will move, copying ${mib(memory)} of memory${disk ? ` and ${gib(disk)} of local disk` : ''}.`,
    migrations.length > 0 &&
      (pushed
        ? 'Berth holds the room, and each move waits for your client to carry it out and report.'
        : 'Berth starts the migrations in the backend, if its connector can. One that has started cannot be cancelled.'),
    stranded.length > 0 && `${plural(stranded.length, 'workload')} cannot move, and will stay.`,
  ];
}

function ofDiskMoves({ diskMoves, copiedGiB, stranded }: StoragePlan, pushed: boolean) {
  return [
    `${plural(diskMoves.length, 'disk')} will move, copying ${gib(copiedGiB)}.`,
    pushed
      ? 'Berth holds the room, and each move waits for your client to carry it out and report.'
      : 'Berth starts the moves in the backend, if its connector can. Each original is deleted once its copy is in use.',
    stranded.length > 0 && `${plural(stranded.length, 'disk')} cannot move, and will stay.`,
  ];
}

function ofRemovals(plan: ScaleInPlan | ConsolidationPlan, pushed: boolean) {
  const { migrations, removals } = plan;
  const ordered = 'orders' in plan ? sum(plan.orders.map(({ count }) => count)) : 0;
  return [
    ordered > 0 &&
      `${pushed ? 'Your client is asked to add' : 'Berth orders'} ${plural(ordered, 'node')} first. Nothing is drained until they are ready, and an order that fails cancels the removals that wait for it.`,
    `${plural(removals.length, 'node')} will take no more work.`,
    ...ofMigrations(plan, pushed),
    migrations.length === 0 &&
      (pushed
        ? 'Your client has to drain each node.'
        : 'Berth cordons and drains each node in the backend, if its connector can. That stops the workloads there.'),
    'requireFit' in plan &&
      !plan.requireFit &&
      'Nothing has checked that their work fits on the nodes that stay.',
    'Berth terminates no machine. Each removal waits for you to do that, and to report it.',
  ];
}

function ofOrders({ orders, cost, request }: ScaleOutPlan, pushed: boolean) {
  const nodes = plural(sum(orders.map(({ count }) => count)), 'node');
  return [
    pushed
      ? `Your client is asked to add ${nodes}, and to report.`
      : `Berth orders ${nodes} from the backend, if its connector can. Your provider may charge for them, and an order that is sent cannot be cancelled.`,
    cost !== null && `That costs ${hourly(cost)}.`,
    (request as { manual?: unknown }).manual
      ? 'This is an order by name, so it has no fallback.'
      : 'If a flavor is sold out, Berth orders the next one without asking again.',
  ];
}

/** What `execute` will do, in sentences. */
export function consequencesOf(plan: Plan, pushed: boolean): string[] {
  if (plan.__typename === 'MaintenanceDecision')
    return [
      plan.summary,
      'Berth cordons and empties each node in turn, and waits for you to service it and report.',
    ];
  const own =
    plan.__typename === 'MigrationDecision'
      ? ofMigrations(plan, pushed)
      : 'removals' in plan
        ? ofRemovals(plan, pushed)
        : plan.__typename === 'StorageDecision'
          ? ofDiskMoves(plan, pushed)
          : ofOrders(plan, pushed);
  const check = 'Berth checks the plan again first, and cancels any step that no longer holds.';
  return [...own, check].filter((sentence) => typeof sentence === 'string');
}

export const CANCELLING: Record<Plan['__typename'], string> = {
  MigrationDecision:
    'Moves that are queued or await the client are cancelled, so do this only if the client has not made them. Those that the backend has taken go on to their end, and cordons stay.',
  MaintenanceDecision:
    'No further node is emptied. One that has been handed over stays cordoned, and moves that the backend has taken go on to their end.',
  StorageDecision:
    'Moves that are queued or await the client are cancelled, so do this only if the client has not made them. Those that the backend has taken go on to their end.',
  ScaleInDecision:
    'Each node that is still being removed is put back to work. Do this only if its machine is to stay.',
  ConsolidationDecision:
    'Each node that is still being removed is put back to work, so do this only if its machine is to stay. Orders that have been sent go on to their end.',
  ScaleOutDecision:
    'Orders that have not been sent are cancelled, in this plan and its fallbacks. Those that have go on to their end, with no fallback.',
};
