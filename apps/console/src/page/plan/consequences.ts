// What executing each kind of plan does, by what Berth carries out itself on that cluster.
import type {
  ConsolidationPlan,
  MaintenancePlan,
  MigrationPlan,
  ScaleInPlan,
  ScaleOutPlan,
  StoragePlan,
} from '../api/decisions';
import type { Abilities } from '../api/plan-context';
import { gib, hourly, mib, plural } from '../format';
import { listed } from './describe';
import { copiedBy, nodesOrdered } from './figures';

export interface Consequences {
  /** One that is false is left out. */
  readonly sentences: readonly (string | false)[];
  /** What someone has to accept in so many words, before the plan can be executed. */
  readonly risk?: string | false;
}

const BY_CLIENT =
  'Berth holds the room, and each move waits for your client to carry it out and report.';

function ofMoves(moves: MigrationPlan['migrations'], { movesWorkloads }: Abilities) {
  if (moves.length === 0) return [];
  const { memoryMiB, diskGiB } = copiedBy(moves);
  const workloads = new Set(moves.map(({ workloadId }) => workloadId)).size;
  return [
    `${plural(workloads, 'workload')} will move, copying ${mib(memoryMiB)} of memory${diskGiB ? ` and ${gib(diskGiB)} of local disk` : ''}.`,
    movesWorkloads
      ? 'Berth starts the migrations in the backend. One that has started cannot be cancelled.'
      : BY_CLIENT,
  ];
}

function emptiedBy({ request, nodes }: MigrationPlan): string[] {
  const names = new Map(nodes.map(({ nodeId, nodeName }) => [nodeId, nodeName]));
  // The request has a name or an id for each.
  return (request as { nodeIds: string[] }).nodeIds.map((given) => names.get(given) ?? given);
}

export function ofMigration(plan: MigrationPlan, abilities: Abilities): Consequences {
  const { kind, migrations, stranded } = plan;
  const staying = listed(stranded.map(({ workloadName }) => workloadName));
  return {
    sentences: [
      kind === 'EVACUATE' &&
        `Berth cordons ${listed(emptiedBy(plan))}. The cordon stays until you lift it.`,
      migrations.length === 0 && 'No workload will move.',
      ...ofMoves(migrations, abilities),
      stranded.length > 0 && `${staying} cannot move, and will stay.`,
    ],
    risk:
      kind === 'EVACUATE' &&
      stranded.length > 0 &&
      `I accept that this leaves ${plural(stranded.length, 'workload')} behind`,
  };
}

export function ofMaintenance(plan: MaintenancePlan, abilities: Abilities): Consequences {
  const blocked = [...new Set(plan.blockers.map(({ nodeName }) => nodeName))];
  const staying = plan.services.flatMap((service) => service.staying);
  const [stopped = '', left = ''] = [true, false].map((shutDown) =>
    listed(staying.filter((one) => one.shutDown === shutDown).map((one) => one.workloadName)),
  );
  return {
    sentences: [
      `Berth cordons and empties ${plural(plan.services.length, 'node')}, one at a time, and hands each over. It patches and reboots nothing: you do that, and report.`,
      `Expect about ${plural(plan.expectedMoves, 'move')}. ${abilities.movesWorkloads ? 'Berth starts them in the backend.' : BY_CLIENT}`,
      stopped !== '' &&
        `${abilities.shutsDownWorkloads ? 'Berth shuts down' : 'Your client has to shut down'} ${stopped}, until the node is back.`,
      left !== '' && `${left} will stay in place, and go down with the node if you reboot it.`,
      blocked.length > 0 && `${listed(blocked)} will not be serviced.`,
    ],
    risk: blocked.length > 0 && `I accept that this skips ${plural(blocked.length, 'node')}`,
  };
}

export function ofStorage(plan: StoragePlan, { movesDisks }: Abilities): Consequences {
  return {
    sentences: [
      `${plural(plan.diskMoves.length, 'disk')} will move, copying ${gib(plan.copiedGiB)}.`,
      movesDisks
        ? 'Berth starts the moves in the backend. Each original is deleted once its copy is in use.'
        : BY_CLIENT,
      plan.stranded.length > 0 &&
        `${plural(plan.stranded.length, 'disk')} cannot move, and will stay.`,
    ],
  };
}

export function ofRemovals(
  plan: ScaleInPlan | ConsolidationPlan,
  abilities: Abilities,
): Consequences {
  const { migrations, removals } = plan;
  const { ordersNodes, drainsNodes, deletesMachines } = abilities;
  const ordered = 'orders' in plan ? nodesOrdered(plan) : 0;
  return {
    sentences: [
      ordered > 0 &&
        `${ordersNodes ? 'Berth orders' : 'Your client is asked to add'} ${plural(ordered, 'node')} first. Nothing is drained until they are ready, and an order that fails cancels the removals that wait for it.`,
      `${listed(removals.map(({ nodeName }) => nodeName))} will take no more work.`,
      ...ofMoves(migrations, abilities),
      drainsNodes
        ? 'Berth cordons and drains each node in the backend. That stops the workloads there.'
        : migrations.length === 0 &&
          'Berth drains nothing. Any work on each node is for you to drain.',
      'requireFit' in plan &&
        !plan.requireFit &&
        'Nothing has checked that their work fits on the nodes that stay.',
      deletesMachines
        ? 'Berth then deletes each machine, without asking again. That cannot be undone.'
        : 'Berth deletes no machine. Each removal waits for you to terminate it or switch it off, and to report that.',
    ],
    risk: deletesMachines && `I accept that Berth deletes ${plural(removals.length, 'machine')}`,
  };
}

export function ofOrders(plan: ScaleOutPlan, { ordersNodes }: Abilities): Consequences {
  const nodes = plural(nodesOrdered(plan), 'node');
  return {
    sentences: [
      ordersNodes
        ? `Berth orders ${nodes} from the backend. Your provider may charge for them, and an order that is sent cannot be cancelled.`
        : `Your client is asked to add ${nodes}, and to report.`,
      plan.cost !== null && `That costs ${hourly(plan.cost)}.`,
      (plan.request as { manual?: unknown }).manual
        ? 'This is an order by name, so it has no fallback.'
        : 'If a flavor is sold out, Berth goes on to the next one without asking again.',
    ],
  };
}
