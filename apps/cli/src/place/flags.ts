import { DECISION_FLAGS_BY_FIELD, selectionOf, type DecisionFlags } from '../decide/flags.js';
import type { FlagsByField } from '../flags/blame.js';
import type { Disk } from '../flags/quantities.js';

export interface PlaceFlags extends DecisionFlags {
  readonly cpu: number;
  /** In MiB. */
  readonly memory: number;
  readonly disk?: readonly Disk[];
  readonly name: string;
  readonly kind?: string;
  readonly template?: string;
  readonly selector?: Record<string, string>;
  readonly extra?: Record<string, number>;
  readonly count: number;
  readonly tenant?: string;
  readonly preview?: boolean;
  /** In seconds. */
  readonly ttl?: number;
  readonly top?: number;
}

export const PLACE_FLAGS_BY_FIELD: FlagsByField = [
  [/^workloads\[\d+\]\.name:/, '--name:'],
  [/^workloads\[\d+\]\.cpuCores:/, '--cpu:'],
  [/^workloads\[\d+\]\.memoryMiB:/, '--memory (in MiB):'],
  [/^workloads\[\d+\]\.disks\S*:/, '--disk:'],
  [/^workloads\[\d+\]\.template:/, '--template:'],
  [/^workloads\[\d+\]\.nodeSelector\S*:/, '--selector:'],
  [/^workloads\[\d+\]\.extra\S*:/, '--extra:'],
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
  const workloads = Array.from({ length: flags.count }, (_, position) => ({
    name: flags.count === 1 ? flags.name : `${flags.name}-${position + 1}`,
    kind: flags.kind,
    cpuCores: flags.cpu,
    memoryMiB: flags.memory,
    disks: flags.disk,
    template: flags.template,
    nodeSelector: flags.selector,
    extra: flags.extra,
  }));
  const input = { clusterId, workloads, tenant: flags.tenant };
  return {
    ...input,
    strategy: await selectionOf(flags, () => usualStrategy(input)),
    ttlSeconds: flags.ttl,
    idempotencyKey: flags.idempotencyKey,
  };
}
