// What each kind of plan costs or saves, as labelled figures.
import type {
  ConsolidationPlan,
  MaintenancePlan,
  MigrationPlan,
  ScaleInPlan,
  ScaleOutPlan,
  StoragePlan,
} from '../api/decisions';
import { gib, hourly, mib, number, percent, score } from '../format';

/** One that is undefined is left out. */
export type Figures = Record<string, string | undefined>;

export const sumBy = <Item>(items: readonly Item[], amount: (item: Item) => number) =>
  items.reduce((total, item) => total + amount(item), 0);

export const nodesOrdered = ({ orders }: ScaleOutPlan | ConsolidationPlan) =>
  sumBy(orders, ({ count }) => count);

export const copiedBy = (moves: MigrationPlan['migrations']) => ({
  memoryMiB: sumBy(moves, ({ memoryMiB }) => memoryMiB),
  diskGiB: sumBy(moves, ({ diskGiB }) => diskGiB),
});

const ifAny = (amount: number, unit = number) => (amount > 0 ? unit(amount) : undefined);

function ofMoves(moves: MigrationPlan['migrations']): Figures {
  const { memoryMiB, diskGiB } = copiedBy(moves);
  return {
    Moves: ifAny(moves.length),
    'Memory to copy': ifAny(memoryMiB, mib),
    'Local disk to copy': ifAny(diskGiB, gib),
  };
}

export function migrationFigures(plan: MigrationPlan): Figures {
  const { peak, objectiveValue: own, before, after } = plan;
  const imbalance = plan.objective === 'BLENDED' ? 'blended' : 'perResource';
  const isOwn = !peak && own.name !== 'imbalance';
  return {
    ...ofMoves(plan.migrations),
    'Highest load': peak ? `${percent(peak.before.load)} → ${percent(peak.after.load)}` : undefined,
    ...(isOwn && { [`Objective: ${own.name}`]: `${number(own.before)} → ${number(own.after)}` }),
    Imbalance: `${score(before[imbalance])} → ${score(after[imbalance])}`,
    'Cannot move': ifAny(plan.stranded.length),
  };
}

export const maintenanceFigures = (plan: MaintenancePlan): Figures => ({
  'Nodes to service': number(plan.services.length),
  'Blocked nodes': ifAny(new Set(plan.blockers.map(({ nodeId }) => nodeId)).size),
  'Moves to expect': number(plan.expectedMoves),
  'Memory to copy': ifAny(plan.expectedMemoryGiB, gib),
  'Local disk to copy': ifAny(plan.expectedDiskGiB, gib),
  Imbalance: `${score(plan.before.blended)} → ${score(plan.after.blended)}`,
});

export function storageFigures({ diskMoves, copiedGiB, storages, stranded }: StoragePlan): Figures {
  const over = (when: 'before' | 'after') =>
    number(storages.filter((storage) => storage[when] > storage.limit + 1e-9).length);
  return {
    'Disks to move': number(diskMoves.length),
    'To copy': gib(copiedGiB),
    'Storages over their limit': `${over('before')} → ${over('after')}`,
    'Cannot move': ifAny(stranded.length),
  };
}

export const scaleInFigures = ({ removals, migrations }: ScaleInPlan): Figures => ({
  'Nodes to remove': number(removals.length),
  'Workloads to restart elsewhere':
    migrations.length > 0 ? undefined : ifAny(sumBy(removals, ({ homes }) => homes.length)),
  ...ofMoves(migrations),
});

export const scaleOutFigures = (plan: ScaleOutPlan): Figures => ({
  Cost: plan.cost === null ? 'No price is known' : hourly(plan.cost),
  'Nodes to add': number(nodesOrdered(plan)),
  'Workloads with no node': ifAny(plan.unhoused.length),
});

export function consolidationFigures(plan: ConsolidationPlan): Figures {
  const { saving, costBefore, costAfter } = plan;
  const share = percent(costBefore > 0 ? saving / costBefore : 0);
  return {
    ...(plan.unit === 'PRICE'
      ? {
          Saving: `${hourly(saving)} (${share})`,
          Cost: `${number(costBefore)} → ${hourly(costAfter)}`,
        }
      : { 'Saving, by size since no price is known': share }),
    'Nodes to remove': number(plan.removals.length),
    'Nodes to add': ifAny(nodesOrdered(plan)),
    'Workloads to disturb': number(plan.disturbed),
    ...ofMoves(plan.migrations),
  };
}
