import type { Reservation } from '@berth/client';
import type { PlaceAnswer, Placement } from '@berth/engine';
import type { Origin } from '../decide/origin.js';

export interface ReservedPlacement extends Placement {
  /** Null when nothing was held. */
  readonly reservation: Reservation | null;
}

/** The part of GraphQL's PlaceDecision that a file and a server can both give. */
export interface Decision extends Origin, PlaceAnswer {
  readonly placements: readonly ReservedPlacement[];
}

const TERMS = 'terms { name weight value points }';

/** The operation declares `$top`. */
export const PLACEMENTS = `placements {
  workload nodeId nodeName disks { sizeGiB storageId } templateId templateNodeId templateNodeName
  score ${TERMS}
  candidates(first: $top) { nodeId nodeName score ${TERMS} }
  candidateCount compromises reservation { id status expiresAt }
}`;

export const NEAREST_MISS = 'nearestMiss { workload nodeId nodeName message }';
