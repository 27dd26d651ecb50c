import { rightTo, type ApiClient, type Resource } from './client.js';

export type Right = readonly [verb: string, resource: Resource];

const REVIEWS: Resource = {
  apiVersion: 'authorization.k8s.io/v1',
  plural: 'selfsubjectaccessreviews',
};

async function isAllowed(api: ApiClient, [verb, resource]: Right, signal: AbortSignal) {
  const { apiVersion, plural, namespace, name, subresource } = resource;
  const group = apiVersion.includes('/') ? apiVersion.split('/')[0] : '';
  const body = {
    apiVersion: REVIEWS.apiVersion,
    kind: 'SelfSubjectAccessReview',
    spec: { resourceAttributes: { verb, group, resource: plural, subresource, namespace, name } },
  };
  const { status } = await api.create<{ status?: { allowed?: boolean } }>(REVIEWS, body, signal);
  return status?.allowed === true;
}

/** Asks the server, which changes nothing. Returns the fix if any of the rights is missing. */
export async function fixForRights(
  api: ApiClient,
  rights: readonly Right[],
  signal: AbortSignal,
): Promise<string | undefined> {
  const allowed = await Promise.all(rights.map((right) => isAllowed(api, right, signal)));
  const missing = rights.filter((_, at) => !allowed[at]).map((right) => rightTo(...right));
  return missing.length > 0
    ? `grant Berth's account the RBAC right to ${missing.join(', and to ')}`
    : undefined;
}
