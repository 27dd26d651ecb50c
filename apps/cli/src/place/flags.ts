import type { DecisionFlags } from '../decide/flags.js';
import { workloadsOf, type WorkloadFlags } from '../flags/workload.js';

export interface PlaceFlags extends DecisionFlags, WorkloadFlags {
  readonly tenant?: string;
  readonly preview?: boolean;
  /** In seconds. */
  readonly ttl?: number;
  readonly top?: number;
}

/** The part of GraphQL's PlaceInput that no other question has. */
export function placeFieldsOf(flags: PlaceFlags): object {
  return { workloads: workloadsOf(flags), tenant: flags.tenant, ttlSeconds: flags.ttl };
}
