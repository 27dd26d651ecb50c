// Every replica keeps every cluster's reservations in memory, and loads them again when it starts.
// So they are limited, for all tokens and across clusters, to what a replica's heap can carry.
import { getHeapStatistics } from 'node:v8';
import { addBytes, bytesOf, holdLimitsOf, NO_BYTES, plural, type Reservation } from '@berth/engine';
import { BerthError } from '@berth/sdk';
import type { Principal } from '../../platform/access/principal.js';
import type { ClusterTransaction } from '../../store/writer/cluster-transaction.js';

const MIB = 1024 * 1024;
/** A replay or a verification builds a second ledger, and snapshots and requests need the rest. */
const MAX_TOTAL_BYTES = getHeapStatistics().heap_size_limit / 5;
const MAX_CLUSTER_BYTES = MAX_TOTAL_BYTES / 2;
const MAX_TENANT_BYTES = MAX_CLUSTER_BYTES / 8;
/** This applies once half of the total is taken, so that one tenant cannot take the rest cluster by cluster. */
const MAX_TENANT_BYTES_WHEN_SCARCE = 64 * 1024;

const REMEDY = 'Confirm or release some, or wait until they have settled or expired.';

/** Its message says nothing of other tenants or clusters, so any token may read it. */
export class TooManyHolds extends BerthError {
  constructor(problem: string) {
    super('OVERLOADED', `${problem} ${REMEDY}`);
  }
}

const inMiB = (bytes: number) => `${Number((bytes / MIB).toPrecision(3))} MiB`;

/** Throws unless the ledger may take these reservations on as well. */
export function requireRoomFor(
  transaction: ClusterTransaction,
  { tenant }: Principal,
  reservations: readonly Reservation[],
): void {
  if (reservations.length === 0) return;
  const { state, policy } = transaction.context();
  const { holdings } = state.ledger;
  const added = reservations.map(bytesOf).reduce((sum, bytes) => addBytes(sum, bytes), NO_BYTES);
  const here = addBytes(holdings.bytes, added);
  const everywhere = addBytes(here, transaction.row.heldElsewhere);
  const kinds = (['ordinary', 'bulky'] as const).filter((kind) => added[kind] > 0);

  if (tenant !== null) {
    const { count, bytes } = holdings.of(tenant);
    const { maxCount } = holdLimitsOf(policy, tenant);
    if (count + reservations.length > maxCount)
      throw new TooManyHolds(
        `The tenant "${tenant}" has ${plural(count, 'reservation')} on this cluster whose workloads do not run yet, and may have ${maxCount}.`,
      );
    const isScarce = kinds.some((kind) => everywhere[kind] > MAX_TOTAL_BYTES / 2);
    const maxBytes = isScarce ? MAX_TENANT_BYTES_WHEN_SCARCE : MAX_TENANT_BYTES;
    if (bytes + added.ordinary + added.bulky > maxBytes)
      throw new TooManyHolds(
        `The reservations of the tenant "${tenant}" on this cluster would take more than their ${inMiB(maxBytes)} of the server's memory.`,
      );
  }
  for (const kind of kinds) {
    const what = kind === 'bulky' ? 'Reservations with large labels or selectors' : 'Reservations';
    if (here[kind] > MAX_CLUSTER_BYTES)
      throw new TooManyHolds(
        `${what} would take more than the ${inMiB(MAX_CLUSTER_BYTES)} of the server's memory that one cluster may.`,
      );
    if (everywhere[kind] > MAX_TOTAL_BYTES)
      throw new TooManyHolds(
        `${what} would take more than the ${inMiB(MAX_TOTAL_BYTES)} of the server's memory that they may in all.`,
      );
  }
}
