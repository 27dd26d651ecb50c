// Gives a row for each workload that was placed. A tenant may read its own, so no row has a score or a runner-up.
import { nodeNameIn, type Placement } from '@berth/engine';
import type { WorkloadSpec, z } from '@berth/sdk';
import type { PlaceDecision } from '../../store/decision-record.js';
import type { Sql } from '../../store/postgres/sql.js';
import { findDecisions } from '../../store/repositories/decisions.js';
import { findReservations } from '../../store/repositories/reservations.js';
import { findDeletions, type placementFilterSchema } from '../../store/search/placements.js';

export const PLACEMENT_COLUMNS = [
  'decisionId',
  'clusterId',
  'createdAt',
  'actor',
  'tenant',
  'strategy',
  'purpose',
  'workload',
  'workloadId',
  'nodeId',
  'nodeName',
  'cpuCores',
  'memoryMiB',
  'diskGiB',
  'reservationId',
  'status',
  'reason',
  'deletedAt',
] as const;

type Row = Record<(typeof PLACEMENT_COLUMNS)[number], string | number | null>;

type Filter = z.output<typeof placementFilterSchema>;

function purposeOf({ existing }: Placement) {
  if (!existing) return 'CREATE';
  return existing.alteration?.resizes ? 'RESIZE' : 'START';
}

/** Gives the rows of these decisions, each of which may have placed many workloads. `filter` names its node by id. */
export async function readPlacements(sql: Sql, filter: Filter, ids: readonly string[]) {
  const decisions = (await findDecisions(sql, ids)) as PlaceDecision[];
  const found = await findReservations(
    sql,
    decisions.flatMap(({ reservationIds }) => reservationIds),
  );
  const stored = found.filter((one) => one !== undefined);
  const reservations = new Map(stored.map(({ reservation }) => [reservation.id, reservation]));
  const deletions = await findDeletions(sql, stored);

  const rows = decisions.flatMap((decision) =>
    decision.answer.placements.map((placement, position): Row => {
      const asked = (decision.request as { workloads: (WorkloadSpec & { existingId?: string })[] })
        .workloads[position]!;
      const reservation = reservations.get(decision.reservationIds[position] ?? '');
      return {
        decisionId: decision.id,
        clusterId: decision.clusterId,
        createdAt: new Date(decision.createdAt).toISOString(),
        actor: decision.actor,
        tenant: decision.tenant,
        strategy: decision.strategy.name,
        purpose: purposeOf(placement),
        workload: placement.workload,
        workloadId: reservation?.workloadId ?? asked.existingId ?? null,
        nodeId: placement.nodeId,
        nodeName: nodeNameIn(placement),
        cpuCores: asked.cpuCores,
        memoryMiB: asked.memoryMiB,
        diskGiB: placement.disks.reduce((sum, { sizeGiB }) => sum + sizeGiB, 0),
        reservationId: reservation?.id ?? null,
        status: reservation?.status ?? null,
        reason: reservation?.reason ?? null,
        deletedAt: deletions.get(reservation?.id ?? '')?.toISOString() ?? null,
      };
    }),
  );
  // The search finds whole decisions, and a batch may have placed other workloads too.
  const { nodeId, workload } = filter;
  return rows.filter(
    (row) =>
      (nodeId === undefined || row.nodeId === nodeId) &&
      (workload === undefined || row.workload === workload || row.workloadId === workload),
  );
}
