// The two calls by which a drain changes a cluster, with the API server's answers.
import { randomUUID } from 'node:crypto';
import type { Reply } from '@berth/connector-kit/test-server';
import { namespaceOf, type BudgetObject, type Metadata, type PodObject } from '../api/objects.js';
import { coverageOf, refusalBy } from '../mapping/budgets.js';
import { failure } from './failure.js';

type Fields = Record<string, unknown>;

const UNSCHEDULABLE = { type: 'PodScheduled', status: 'False', reason: 'Unschedulable' };

const isObject = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

function merge(target: Fields, patch: Fields): Fields {
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) delete target[key];
    else target[key] = isObject(value) ? merge({ ...(target[key] as Fields) }, value) : value;
  }
  return target;
}

function isStale({ metadata }: { metadata: Metadata }, wanted: Partial<Metadata> = {}): boolean {
  const { uid = metadata.uid, resourceVersion = metadata.resourceVersion } = wanted;
  return uid !== metadata.uid || resourceVersion !== metadata.resourceVersion;
}

/** Applies a JSON merge patch to any object, in place. */
export function patchObject(object: { metadata: Metadata } | undefined, patch: unknown): Reply {
  if (!object) return failure(404, 'not found');
  if (isStale(object, (patch as { metadata?: Metadata }).metadata))
    return failure(409, 'the object has been modified');
  merge(object, patch as Fields);
  object.metadata.resourceVersion = randomUUID();
  return { status: 200, body: object };
}

/** The pod is gone at once. If it has a controller, a new one waits for a node in its place. */
export function evictPod(
  { pods, budgets }: { pods: PodObject[]; budgets: BudgetObject[] },
  eviction: unknown,
): Reply {
  const { metadata, deleteOptions } = eviction as {
    metadata: Metadata;
    deleteOptions?: { preconditions?: Partial<Metadata> };
  };
  const pod = pods.find(
    (one) => one.metadata.name === metadata.name && namespaceOf(one) === metadata.namespace,
  );
  if (!pod) return failure(404, 'not found');
  const selecting = coverageOf(budgets, [pod]).get(pod) ?? [];
  if (selecting.length > 1) return failure(500, 'This pod has more than one PodDisruptionBudget');
  if (refusalBy(selecting))
    return failure(429, "Cannot evict pod as it would violate the pod's disruption budget.");
  if (isStale(pod, deleteOptions?.preconditions)) return failure(409, 'Precondition failed');

  pods.splice(pods.indexOf(pod), 1);
  if (pod.metadata.ownerReferences?.some(({ controller }) => controller)) {
    const uid = randomUUID();
    pods.push({
      metadata: { ...pod.metadata, uid, name: `${metadata.name}-${uid.slice(0, 5)}` },
      spec: Object.assign(structuredClone(pod.spec), { nodeName: undefined }),
      status: { phase: 'Pending', conditions: [UNSCHEDULABLE] },
    });
  }
  return { status: 201, body: { kind: 'Status', status: 'Success' } };
}
