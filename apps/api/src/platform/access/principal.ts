import { BerthError } from '@berth/sdk';

/** Each role may do everything that the roles before it may. */
export const ROLES = ['AUDITOR', 'PLACER', 'OPERATOR', 'ADMIN'] as const;
export type Role = (typeof ROLES)[number];

/** The holder of the token that a request was sent with. */
export interface Principal {
  readonly name: string;
  readonly role: Role;
  /** Null for all clusters. */
  readonly clusterIds: readonly string[] | null;
  /** Null for all tenants. */
  readonly tenant: string | null;
}

export function hasRole({ role }: Principal, needed: Role): boolean {
  return ROLES.indexOf(role) >= ROLES.indexOf(needed);
}

export function canSee({ clusterIds }: Principal, clusterId: string): boolean {
  return clusterIds === null || clusterIds.includes(clusterId);
}

/** The error is the same whether or not the cluster exists, so it reveals nothing. */
export function requireCluster(principal: Principal, clusterId: string, field = 'clusterId'): void {
  if (canSee(principal, clusterId)) return;
  const message = `${field}: the token "${principal.name}" is limited to ${principal.clusterIds!.join(', ')}; use one that covers "${clusterId}"`;
  throw new BerthError('FORBIDDEN', message, field);
}

/** Whether the token may read something of a cluster's that was done for a tenant, or for none. */
export function canRead(
  principal: Principal,
  { clusterId, tenant }: { clusterId: string; tenant: string | null },
): boolean {
  return canSee(principal, clusterId) && (principal.tenant === null || principal.tenant === tenant);
}

/** The tenant that a request is for: a tenant's token need not name its own, and cannot name another. */
export function tenantFor(
  principal: Principal,
  named: string | undefined,
  field = 'tenant',
): string | undefined {
  if (principal.tenant === null || principal.tenant === (named ?? principal.tenant))
    return principal.tenant ?? named;
  throw new BerthError(
    'FORBIDDEN',
    `${field}: the token "${principal.name}" is limited to the tenant "${principal.tenant}"`,
    field,
  );
}

export function refuseTenant({ name, tenant }: Principal, operation: string): void {
  if (tenant !== null)
    throw new BerthError(
      'FORBIDDEN',
      `${operation} is not for the token "${name}", which is limited to the tenant "${tenant}".`,
    );
}
