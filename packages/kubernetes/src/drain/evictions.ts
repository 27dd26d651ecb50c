import { hasStatus, StatusError } from '@berth/connector-kit';
import type { ApiClient, Resource } from '../api/client.js';
import { namespaceOf, qualifiedName, type PodObject } from '../api/objects.js';

export const EVICTIONS: Resource = { apiVersion: 'v1', plural: 'pods', subresource: 'eviction' };

export type Eviction =
  | { readonly state: 'evicted' }
  | { readonly state: 'held'; readonly waitingFor: string }
  | { readonly state: 'refused'; readonly reason: string };

/**
 * The API server checks the disruption budgets. It ignores annotations, so the preconditions hold the
 * request to the very pod, and the very annotations, that Berth has just read.
 */
export async function evict(
  api: ApiClient,
  pod: PodObject,
  signal: AbortSignal,
): Promise<Eviction> {
  const { name, uid, resourceVersion } = pod.metadata;
  const namespace = namespaceOf(pod);
  const body = {
    apiVersion: 'policy/v1',
    kind: 'Eviction',
    metadata: { name, namespace },
    deleteOptions: { preconditions: { uid, resourceVersion } },
  };
  try {
    await api.create({ ...EVICTIONS, namespace, name }, body, signal);
    return { state: 'evicted' };
  } catch (error) {
    if (!(error instanceof StatusError)) throw error;
    const what = `the eviction of ${qualifiedName(pod.metadata)}`;
    // A namespace that is being deleted forbids evictions, and deletes its pods itself.
    if (hasStatus(error, 400, 403, 422) && !/being terminated/.test(error.reason))
      return { state: 'refused', reason: `${what} was refused: ${error.message}` };
    return { state: 'held', waitingFor: `${what} (${error.reason || error.problem})` };
  }
}
