// A quota binds a tenant's whole request on whatever node, so it is checked before any node is.
import type { Amounts } from '@berth/sdk';
import { minBy } from '../collections/collections.js';
import { tenantSection, type Policy } from '../policy/policy.js';
import { EXTRA, limitsOf, resourcesIn } from '../policy/quotas.js';
import { sumOfAmounts } from '../state/charge.js';
import type { ClusterState } from '../state/cluster-state.js';
import type { Context } from '../state/context.js';
import { countedAt, type Counted } from '../state/counted.js';
import {
  formatAmount,
  formatCores,
  formatGiB,
  formatMiB,
  plural,
  type Rounding,
} from '../text/format.js';
import { SLACK } from './check.js';

export const QUOTA_EXCEEDED = 'QUOTA_EXCEEDED';

/** One resource of one quota. */
interface Limit {
  readonly where: string;
  readonly resource: string;
  readonly limit: number;
  readonly used: number;
}

/** A tenant's limits in the cluster that has this policy. Undefined when it has none. */
export function clusterLimitsOf(policy: Policy, tenant: string): Amounts | undefined {
  return limitsOf(policy.tenantQuota, tenantSection(policy, tenant)?.quota);
}

function limitsOn({ state, policy, totalQuotas }: Context, tenant: string): Limit[] {
  const own = clusterLimitsOf(policy, tenant);
  const total = totalQuotas?.find((quota) => quota.tenant === tenant);
  if (!own && !total) return [];
  const here = state.tenantUse.of(tenant);
  const each = (where: string, limits: Amounts = {}, elsewhere: Amounts = {}) =>
    resourcesIn(limits)
      .filter((resource) => resource in limits)
      .map((resource) => ({
        where,
        resource,
        limit: limits[resource]!,
        used: (here[resource] ?? 0) + (elsewhere[resource] ?? 0),
      }));
  return [
    ...each('in this cluster', own),
    ...each('in all clusters together', total?.limits, total?.usedElsewhere),
  ];
}

function format(resource: string, amount: number, rounding: Rounding): string {
  if (resource === 'cpuCores') return formatCores(amount, rounding);
  if (resource === 'memoryMiB') return `${formatMiB(amount, rounding)} of memory`;
  if (resource === 'diskGiB') return `${formatGiB(amount, rounding)} of disk`;
  if (resource === 'workloads') return plural(amount, 'workload');
  return `${formatAmount(amount, rounding)} ${resource.slice(EXTRA.length)}`;
}

/** What a tenant would gain if an existing workload became as large as `wanted`. Nothing is given back yet. */
export function growthAt(
  state: ClusterState,
  position: number,
  tenant: string | null,
  wanted: Amounts,
): Counted | undefined {
  const before = countedAt(state, position);
  const gainer = tenant ?? before?.tenant;
  if (gainer === undefined) return undefined;
  // A workload that is handed to a tenant is growth as a whole.
  const had = before?.tenant === gainer ? before.use : {};
  const has = (before ?? countedAt(state, position, gainer))!.use;
  const growth = resourcesIn(has, wanted).map((resource): [string, number] => [
    resource,
    Math.max(has[resource] ?? 0, wanted[resource] ?? 0) - (had[resource] ?? 0),
  ]);
  return { tenant: gainer, use: Object.fromEntries(growth) };
}

/**
 * Says which limits a tenant's `gains` would pass together, and which of them is the first to. A
 * resource of which nothing more is asked never refuses, even past its limit.
 */
export function quotaExcess(context: Context, tenant: string, gains: readonly Amounts[]) {
  const limits = limitsOn(context, tenant);
  if (limits.length === 0) return undefined;
  const passedBy = (asked: Amounts) =>
    limits.filter(({ resource, used, limit }) => {
      const more = asked[resource] ?? 0;
      return more > SLACK && used + more > limit + SLACK;
    });
  const asked = sumOfAmounts(gains);
  const passed = passedBy(asked);
  if (passed.length === 0) return undefined;

  let soFar: Amounts = {};
  const first = gains.findIndex(
    (gain) => passedBy((soFar = sumOfAmounts([soFar, gain]))).length > 0,
  );
  const sentences = passed.map(
    ({ where, resource, limit, used }) =>
      `The tenant "${tenant}" may have ${format(resource, limit, 'down')} ${where}, has ${format(resource, used, 'up')}, and asks for another ${format(resource, asked[resource]!, 'up')}.`,
  );
  return { first, message: sentences.join(' ') };
}

/** How many times a tenant can still gain `use`, and the limit that ends that. Undefined when none does. */
export function quotaRoom(context: Context, tenant: string, use: Amounts) {
  const rooms = limitsOn(context, tenant)
    .filter(({ resource }) => (use[resource] ?? 0) > SLACK)
    .map(({ where, resource, limit, used }) => ({
      count: Math.max(0, Math.floor((limit + SLACK - used) / use[resource]!)),
      reason: `the tenant "${tenant}" may have ${format(resource, limit, 'down')} ${where}, and has ${format(resource, used, 'up')}`,
    }));
  return minBy(rooms, ({ count }) => count);
}
