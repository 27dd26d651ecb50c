import type { ServerFlags } from '../client/target.js';
import type { FlagsByField } from '../flags/blame.js';
import type { Disk } from '../flags/quantities.js';
import type { ConfigFlags, JsonFlags } from '../flags/shared.js';

export interface PlaceFlags extends ConfigFlags, JsonFlags, ServerFlags {
  readonly inventory?: string;
  readonly cluster?: string;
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
  readonly strategy?: string;
  readonly option?: Record<string, unknown>;
  readonly tenant?: string;
  readonly preview?: boolean;
  /** In seconds. */
  readonly ttl?: number;
  readonly idempotencyKey?: string;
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
  [/^strategy\.name:/, '--strategy:'],
  [/^strategy\.options:/, '--option:'],
  [/^strategy\.options\./, '--option '],
  [/^clusterId:/, '--cluster:'],
  [/^ttlSeconds:/, '--ttl (in seconds):'],
  [/^tenant:/, '--tenant:'],
  [/^idempotencyKey:/, '--idempotency-key:'],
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
  const name = flags.strategy ?? (flags.option && (await usualStrategy(input)));
  return {
    ...input,
    strategy: name === undefined ? undefined : { name, options: flags.option },
    ttlSeconds: flags.ttl,
    idempotencyKey: flags.idempotencyKey,
  };
}
