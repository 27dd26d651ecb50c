import { DECISION_FLAGS_BY_FIELD, selectionOf, type DecisionFlags } from '../decide/flags.js';
import type { FlagsByField } from '../flags/blame.js';
import { WORKLOAD_FLAGS_BY_FIELD, workloadsOf, type WorkloadFlags } from '../flags/workload.js';

export interface PlaceFlags extends DecisionFlags, WorkloadFlags {
  readonly tenant?: string;
  readonly preview?: boolean;
  /** In seconds. */
  readonly ttl?: number;
  readonly top?: number;
}

export const PLACE_FLAGS_BY_FIELD: FlagsByField = [
  ...WORKLOAD_FLAGS_BY_FIELD,
  [/^ttlSeconds:/, '--ttl (in seconds):'],
  [/^tenant:/, '--tenant:'],
  ...DECISION_FLAGS_BY_FIELD,
];

/** The flags as GraphQL's PlaceInput. `usualStrategy` is asked only when options name no strategy. */
export async function placeInputOf(
  flags: PlaceFlags,
  clusterId: string,
  usualStrategy: (input: object) => string | Promise<string>,
): Promise<object> {
  const input = { clusterId, workloads: workloadsOf(flags), tenant: flags.tenant };
  return {
    ...input,
    strategy: await selectionOf(flags, () => usualStrategy(input)),
    ttlSeconds: flags.ttl,
    idempotencyKey: flags.idempotencyKey,
  };
}
