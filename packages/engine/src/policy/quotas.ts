// How much a tenant may have. Quotas and use have the same form: amounts by resource.
import { fields, z, type Amounts } from '@berth/sdk';

const { identifier, keyword, optional, size, withDefault } = fields;

/** The resources of a quota. Each of `extra` goes by `EXTRA` and its name, such as `extra.gpu`. */
export const RESOURCES = ['cpuCores', 'memoryMiB', 'diskGiB', 'workloads'] as const;
export const EXTRA = 'extra.';

const limit = (amount: z.ZodType<number>, what: string) =>
  z.union([amount, keyword('unlimited')], `must be ${what} of 0 or more, or unlimited`);

export const quotaSchema = z.strictObject({
  cpuCores: optional(limit(size, 'a number')).describe(
    "The most cores that the tenant's workloads and holds may have. Stopped workloads count.",
  ),
  memoryMiB: optional(limit(size, 'a number')).describe('The most memory that they may have.'),
  diskGiB: optional(limit(size, 'a number')).describe(
    "The most that their disks' full sizes may sum to.",
  ),
  workloads: optional(limit(z.int().min(0), 'a whole number')).describe(
    'How many workloads it may have.',
  ),
  extra: optional(z.record(identifier, limit(size, 'a number'))).describe(
    'The most of each extra resource, such as `{ nvidia.com/gpu: 2 }`.',
  ),
});

/** The quotas on tenants' use of all clusters together. They are the server's, and no cluster's policy. */
export const totalQuotasSchema = z.strictObject({
  default: optional(quotaSchema).describe(
    'The quota of every tenant. A resource that no quota names has no limit.',
  ),
  tenants: withDefault(z.record(identifier, quotaSchema), {}).describe(
    'Quotas by tenant. Each goes over the default, resource by resource, and `unlimited` lifts a limit.',
  ),
});

type Quota = z.output<typeof quotaSchema>;
export type TotalQuotas = z.output<typeof totalQuotasSchema>;

/** A tenant's quota across clusters, as one decision met it. */
export interface TotalQuota {
  readonly tenant: string;
  readonly limits: Amounts;
  /** In all other clusters together, and only of the resources that are limited. */
  readonly usedElsewhere: Amounts;
}

function entriesOf({ extra = {}, ...quota }: Quota = {}) {
  return [
    ...RESOURCES.map((resource) => [resource, quota[resource]] as const),
    ...Object.entries(extra).map(([name, amount]) => [EXTRA + name, amount] as const),
  ].filter(([, amount]) => amount !== undefined);
}

/** A tenant's own quota goes over the default, resource by resource. Undefined when nothing is limited. */
export function limitsOf(usual: Quota | undefined, own: Quota | undefined): Amounts | undefined {
  if (!usual && !own) return undefined;
  const limits = [...new Map([...entriesOf(usual), ...entriesOf(own)])].filter(
    (entry): entry is [string, number] => typeof entry[1] === 'number',
  );
  return limits.length > 0 ? Object.fromEntries(limits) : undefined;
}

export function totalLimitsOf(quotas: TotalQuotas | undefined, tenant: string) {
  const isNamed = quotas !== undefined && Object.hasOwn(quotas.tenants, tenant);
  return limitsOf(quotas?.default, isNamed ? quotas.tenants[tenant] : undefined);
}

/** `RESOURCES` in their order, and then the extra ones by name. */
export function resourcesIn(...all: readonly Amounts[]): string[] {
  const extra = all.flatMap(Object.keys).filter((resource) => resource.startsWith(EXTRA));
  return [...RESOURCES, ...new Set(extra.sort())];
}
