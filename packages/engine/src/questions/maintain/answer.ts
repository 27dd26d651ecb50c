import { sumBy } from '../../collections/collections.js';
import type { Rejection } from '../../constraints/explain.js';
import type { MaintenanceTerms } from '../../ledger/maintenance.js';
import type { Expected, Levelling, Migration, NodeService } from '../../plan/steps.js';
import type { Imbalance } from '../../state/imbalance.js';
import { formatGiB, plural } from '../../text/format.js';
import type { NamedNode } from '../../text/names.js';

/** What keeps a node from being serviced. */
export interface Blocker extends NamedNode {
  /** Given when it is a workload that cannot move. */
  readonly workloadId?: string;
  readonly workloadName?: string;
  readonly code: string;
  readonly reason: string;
}

/** The order of the nodes, and what a trial run of the whole maintenance came to. */
export interface MaintenanceAnswer extends Expected {
  readonly outcome: 'DECIDED' | 'PARTIAL' | 'NOTHING_TO_DO' | 'NO_FIT' | 'STRATEGY_FAILED';
  readonly summary: string;
  readonly terms: MaintenanceTerms;
  readonly services: readonly NodeService[];
  readonly levelling?: Levelling;
  readonly blockers: readonly Blocker[];
  readonly before: Imbalance;
  readonly after: Imbalance;
  readonly rejections: readonly Rejection[];
}

export function expectedOf(migrations: readonly Migration[]): Expected {
  return {
    expectedMoves: migrations.length,
    expectedMemoryGiB: sumBy(migrations, ({ memoryMiB }) => memoryMiB) / 1024,
    expectedDiskGiB: sumBy(migrations, ({ diskGiB }) => diskGiB),
  };
}

export function describeExpected(expected: Expected): string {
  const { expectedMoves, expectedMemoryGiB, expectedDiskGiB } = expected;
  if (expectedMoves === 0) return 'Expect no migrations.';
  const disk = expectedDiskGiB > 0 ? ` and ${formatGiB(expectedDiskGiB, 'up')} of local disk` : '';
  return `Expect ${plural(expectedMoves, 'migration')}, copying ${formatGiB(expectedMemoryGiB, 'up')} of memory${disk}.`;
}
