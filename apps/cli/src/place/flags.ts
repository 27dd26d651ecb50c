import { selectionOf, type DecisionFlags } from '../decide/flags.js';
import { workloadsOf, type WorkloadFlags } from '../flags/workload.js';

export interface PlaceFlags extends DecisionFlags, WorkloadFlags {
  readonly tenant?: string;
  readonly preview?: boolean;
  /** In seconds. */
  readonly ttl?: number;
  readonly top?: number;
}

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
