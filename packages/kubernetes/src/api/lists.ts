import { hasStatus } from '@berth/connector-kit';
import { rightTo, type ApiClient, type Resource } from './client.js';
import type { Metadata, Unreadable } from './objects.js';

export const NODES: Resource = { apiVersion: 'v1', plural: 'nodes' };
export const PODS: Resource = { apiVersion: 'v1', plural: 'pods' };
export const DAEMON_SETS: Resource = { apiVersion: 'apps/v1', plural: 'daemonsets' };
export const BUDGETS: Resource = { apiVersion: 'policy/v1', plural: 'poddisruptionbudgets' };
export const VOLUMES: Resource = { apiVersion: 'v1', plural: 'persistentvolumes' };
export const CLAIMS: Resource = { apiVersion: 'v1', plural: 'persistentvolumeclaims' };
export const STORAGE_CLASSES: Resource = {
  apiVersion: 'storage.k8s.io/v1',
  plural: 'storageclasses',
};

export const CSI_NODES: Resource = { apiVersion: 'storage.k8s.io/v1', plural: 'csinodes' };
export const ATTACHMENTS: Resource = {
  apiVersion: 'storage.k8s.io/v1',
  plural: 'volumeattachments',
};

/** A scale-out needs neither budgets nor volumes, so an account without those rights still reads the rest. */
export async function listIfAllowed<Item extends { metadata: Metadata }>(
  api: ApiClient,
  resource: Resource,
  signal: AbortSignal,
): Promise<Item[] | Unreadable> {
  try {
    return await api.list<Item>(resource, signal);
  } catch (error) {
    if (hasStatus(error, 403)) {
      return { unreadable: `Berth's account lacks the RBAC right to ${rightTo('list', resource)}` };
    }
    if (!hasStatus(error, 404)) throw error;
    return {
      unreadable: `the cluster does not serve ${resource.plural} in ${resource.apiVersion}`,
    };
  }
}
