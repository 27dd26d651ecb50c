import type { PlaceAnswer, Placement } from '@berth/engine';

export interface Reservation {
  readonly id: string;
  readonly status: string;
  readonly expiresAt: string | null;
}

export interface ReservedPlacement extends Placement {
  /** Null when nothing was held. */
  readonly reservation: Reservation | null;
}

/** The part of GraphQL's PlaceDecision that a file and a server can both give. */
export interface Decision extends PlaceAnswer {
  /** Null when it was not stored. */
  readonly id: string | null;
  /** Null for a file. */
  readonly clusterId: string | null;
  readonly strategy: string;
  readonly strategyVersion: string;
  readonly options: unknown;
  readonly placements: readonly ReservedPlacement[];
}
