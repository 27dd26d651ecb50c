import { BerthError } from '@berth/sdk';

/** Each role may do everything that the roles before it may. */
export const ROLES = ['AUDITOR', 'PLACER', 'OPERATOR', 'ADMIN'] as const;
export type Role = (typeof ROLES)[number];

/** Starts the actor of everyone who signs in at the provider, and no API token's name. */
export const ACCOUNT_PREFIX = 'oidc:';

/** What a token or an account may do. */
export interface Grant {
  readonly role: Role;
  /** Null for all clusters. */
  readonly clusterIds: readonly string[] | null;
  /** Null for all tenants. */
  readonly tenant: string | null;
}

/** Whom a request speaks for: an API token, or an account at the sign-in provider. */
export interface Principal extends Grant {
  readonly kind: 'TOKEN' | 'ACCOUNT';
  /** The same on every replica and for all of an account's JWTs. Unlike a name, it never passes to another. */
  readonly key: string;
  /** The actor in the audit log. */
  readonly name: string;
  readonly displayName: string;
  /** When the credential that was sent stops working. Null for never. */
  readonly expiresAt: Date | null;
}

export function looksLikeAccount(name: string): boolean {
  return name.trimStart().toLowerCase().startsWith(ACCOUNT_PREFIX);
}

/** How a message speaks of a principal, such as `the token "portal"`. */
export function mention({ kind, name }: Principal): string {
  return `the ${kind === 'ACCOUNT' ? 'account' : 'token'} "${name}"`;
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
  const message = `${field}: ${mention(principal)} is limited to ${principal.clusterIds!.join(', ')}; use one that covers "${clusterId}"`;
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
    `${field}: ${mention(principal)} is limited to the tenant "${principal.tenant}"`,
    field,
  );
}

export function refuseTenant(principal: Principal, operation: string): void {
  if (principal.tenant !== null)
    throw new BerthError(
      'FORBIDDEN',
      `${operation} is not for ${mention(principal)}, which is limited to the tenant "${principal.tenant}".`,
    );
}
