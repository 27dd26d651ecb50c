import {
  decide,
  ENGINE_REVISION,
  hold,
  holdLimitsOf,
  noSuchWorkload,
  requireGranted,
  type Context,
  type PlaceInput,
  type Plugins,
  type TotalQuota,
} from '@berth/engine';
import { badInput } from '@berth/sdk';
import { v7 } from 'uuid';
import type { Principal } from '../../platform/access/principal.js';
import { Pace } from '../../platform/pace.js';
import { paced } from '../../platform/paced.js';
import type { PlaceRecord } from '../../store/decision-record.js';
import { policyHashOf } from '../../store/repositories/policies.js';
import type { ClusterTransaction } from '../../store/writer/cluster-transaction.js';
import type { Reading } from '../../store/writer/reading.js';
import { requireRoomFor } from '../reservations/hold-budget.js';

/** Bounds how long one request can keep a cluster's lock: a few seconds. */
const MAX_NODE_CHECKS = 3_000_000;

/** A request as it was sent and as it was understood. */
export interface PlaceRequest {
  readonly principal: Principal;
  readonly request: unknown;
  readonly input: PlaceInput;
  /** False for a preview. */
  readonly stores: boolean;
}

export type Decided = Awaited<ReturnType<typeof computePlacement>>;

/** A platform's token may resize a workload that has no owner, but a tenant's token only its own. */
function requireOwn({ state, tenant }: Context, { workloads }: PlaceInput): void {
  workloads.forEach(({ existingId }, at) => {
    if (existingId !== undefined && state.ownerOf(existingId) !== tenant)
      throw noSuchWorkload(existingId, `workloads[${at}].existingId`);
  });
}

/** Runs the placement, but stores nothing and holds no room. */
export async function computePlacement(
  transaction: Reading,
  { principal, request, input, stores }: PlaceRequest,
  plugins: Plugins,
  totalQuotas: readonly TotalQuota[] | undefined,
) {
  const context = {
    totalQuotas,
    templatesByName: input.clusterSelector !== undefined,
    ...transaction.context(input.tenant),
  };
  if (principal.tenant !== null) {
    requireOwn(context, input);
    requireGranted(context, input.workloads);
  }
  const { nodeCount } = context.state.index;
  const checksPerNode = input.workloads.reduce(
    (sum, { disks }) => sum + Math.max(1, disks.length),
    0,
  );
  if (nodeCount * checksPerNode > MAX_NODE_CHECKS) {
    const most = Math.floor(MAX_NODE_CHECKS / nodeCount);
    throw badInput(
      'workloads',
      `on ${nodeCount} nodes a request may have ${most} disks, counting at least one a workload; split the batch`,
    );
  }
  const {
    result,
    failedStrategy,
    plugins: used,
  } = await decide(
    'PLACE',
    context,
    paced(plugins, new Pace(principal.key)),
    stores ? input : { ...input, reserve: false },
  );
  const record: PlaceRecord = {
    id: transaction.nextDecisionId(),
    kind: 'PLACE',
    tenant: context.tenant,
    parentId: null,
    idempotencyKey: input.idempotencyKey ?? null,
    request,
    strategy: used.strategy,
    failedStrategy,
    filters: used.filters,
    engineRevision: ENGINE_REVISION,
    policyHash: policyHashOf(context.policy),
    snapshotHash: transaction.row.snapshotHash!,
    observedAt: context.state.observedAt,
    totalQuotas,
    answer: result.answer,
    reservationIds: [],
    holds: [],
  };
  return { record, result };
}

/** Stores what `computePlacement` has just given, and holds what it placed. */
export function storeAndHold(
  transaction: ClusterTransaction,
  { principal, input }: PlaceRequest,
  { record, result }: Decided,
) {
  const held = input.reserve ? result.answer.placements : [];
  const reservationIds = held.map(() => v7());
  const subjects = {
    workload: input.workloads.flatMap(({ name, existingId }) => [name, existingId]),
    node: result.answer.placements.flatMap(({ nodeId, existing }) => [
      nodeId,
      existing?.alteration!.fromNodeId,
    ]),
  };

  const context = transaction.context(input.tenant);
  const ttlSeconds = Math.min(
    input.ttlSeconds ?? context.policy.reservations.ttlSeconds,
    principal.tenant === null
      ? Infinity
      : holdLimitsOf(context.policy, principal.tenant).maxSeconds,
  );
  const holds = held.map(({ nodeId, disks, existing }, position) => {
    const what = {
      id: reservationIds[position]!,
      decisionId: record.id,
      workload: input.workloads[position]!,
      nodeId,
      disks,
      existing,
    };
    return hold(context, what, ttlSeconds);
  });
  const reservations = holds.map(({ reservation }) => reservation);
  requireRoomFor(transaction, principal, reservations);
  const decision = transaction.appendDecision(
    principal.name,
    { ...record, reservationIds, holds },
    subjects,
  );
  return { decision, result, reservations };
}
