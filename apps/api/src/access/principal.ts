import { BerthError } from '@berth/sdk';

/** Each may do all that those before it may. */
export const ROLES = ['AUDITOR', 'PLACER', 'OPERATOR', 'ADMIN'] as const;
export type Role = (typeof ROLES)[number];

/** Whom a request speaks for. */
export interface Principal {
  readonly name: string;
  readonly role: Role;
  /** Null for all clusters. */
  readonly clusterIds: readonly string[] | null;
}

export function canSee({ clusterIds }: Principal, clusterId: string): boolean {
  return clusterIds === null || clusterIds.includes(clusterId);
}

/** The same refusal whether or not the cluster exists. */
export function requireCluster(principal: Principal, clusterId: string, field = 'clusterId'): void {
  if (canSee(principal, clusterId)) return;
  const message = `${field}: the token "${principal.name}" is limited to ${principal.clusterIds!.join(', ')}; use one that covers "${clusterId}"`;
  throw new BerthError('FORBIDDEN', message, field);
}
