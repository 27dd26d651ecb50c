import { findingOf, hasStatus } from '@berth/connector-kit';
import type { ConnectorContext, Finding } from '@berth/sdk';
import { ApiClient, rightTo, type Resource } from './api/client.js';
import type {
  BudgetObject,
  ClaimObject,
  DaemonSetObject,
  Metadata,
  NodeObject,
  PodObject,
  StorageClassObject,
  Unreadable,
  VolumeObject,
} from './api/objects.js';
import type { KubernetesOptions } from './api/options.js';
import { withoutBudgets } from './mapping/budgets.js';
import { claimsOf, withoutClaims } from './mapping/claims.js';
import { withoutVolumes } from './mapping/volumes.js';
import { stateOf, type KubernetesState } from './state.js';

const NODES: Resource = { apiVersion: 'v1', plural: 'nodes' };
const PODS: Resource = { apiVersion: 'v1', plural: 'pods' };
const DAEMON_SETS: Resource = { apiVersion: 'apps/v1', plural: 'daemonsets' };
const BUDGETS: Resource = { apiVersion: 'policy/v1', plural: 'poddisruptionbudgets' };
const VOLUMES: Resource = { apiVersion: 'v1', plural: 'persistentvolumes' };
const CLAIMS: Resource = { apiVersion: 'v1', plural: 'persistentvolumeclaims' };
const STORAGE_CLASSES: Resource = { apiVersion: 'storage.k8s.io/v1', plural: 'storageclasses' };
const UNFINISHED = { fieldSelector: 'status.phase!=Succeeded,status.phase!=Failed' };

export interface Kubernetes {
  /** Nodes, pods, DaemonSets, disruption budgets and volumes. It throws rather than return part. */
  read(signal: AbortSignal): Promise<KubernetesState>;
  check(signal: AbortSignal): Promise<Finding[]>;
  close(): Promise<void>;
  /** For any other object. */
  readonly api: ApiClient;
}

/** Whether the account can list each resource. */
export function checkLists(
  api: ApiClient,
  resources: readonly Resource[],
  signal: AbortSignal,
): Promise<Finding[]> {
  return Promise.all(
    resources.map((resource) =>
      api
        .page(resource, { limit: '1' }, signal)
        .then(
          (): Finding => ({ level: 'ok', message: `Berth may ${rightTo('list', resource)}` }),
          findingOf,
        ),
    ),
  );
}

/** A scale-out needs neither budgets nor volumes, so an account without those rights still reads the rest. */
async function listIfAllowed<Item extends { metadata: Metadata }>(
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

async function checkOptionalList(
  api: ApiClient,
  resource: Resource,
  consequence: (why: string) => string,
  signal: AbortSignal,
): Promise<Finding> {
  const right = rightTo('list', resource);
  const listed = await listIfAllowed(api, resource, signal);
  if (!('unreadable' in listed)) return { level: 'ok', message: `Berth may ${right}` };
  const fix = `grant Berth's account the RBAC right to ${right}`;
  return { level: 'warning', message: consequence(listed.unreadable), fix };
}

/** Reads no file and calls nothing until it is used. */
export function connectKubernetes(
  options: KubernetesOptions,
  context: Pick<ConnectorContext, 'resolvePath'>,
): Kubernetes {
  const api = new ApiClient(options, context);
  return {
    api,
    async read(signal) {
      // Nodes go first: one that joined after the pods were listed would look empty.
      const nodes = await api.list<NodeObject>(NODES, signal);
      const pods = await api.list<PodObject>(PODS, signal, UNFINISHED);
      const daemonSets = await api.list<DaemonSetObject>(DAEMON_SETS, signal);
      const budgets = await listIfAllowed<BudgetObject>(api, BUDGETS, signal);
      // Claims go before volumes, so that a bound claim's volume is in the list.
      const hasClaims = pods.some((pod) => claimsOf(pod).length > 0);
      const claims = hasClaims ? await listIfAllowed<ClaimObject>(api, CLAIMS, signal) : [];
      const storageClasses = hasClaims
        ? await listIfAllowed<StorageClassObject>(api, STORAGE_CLASSES, signal)
        : [];
      const volumes = await listIfAllowed<VolumeObject>(api, VOLUMES, signal);
      const { startupTaints, statusTaints } = options;
      return stateOf(
        { nodes, pods, daemonSets, budgets, volumes, claims, storageClasses },
        { now: Date.now(), startupTaints, statusTaints },
      );
    },
    async check(signal) {
      try {
        const call = { method: 'GET', path: '/version' } as const;
        const { gitVersion } = await api.request<{ gitVersion?: string }>(call, signal);
        return [
          { level: 'ok', message: `Kubernetes ${gitVersion ?? 'of an unknown version'} answers` },
          ...(await checkLists(api, [NODES, PODS, DAEMON_SETS], signal)),
          await checkOptionalList(api, BUDGETS, withoutBudgets, signal),
          await checkOptionalList(api, VOLUMES, withoutVolumes, signal),
          await checkOptionalList(api, CLAIMS, withoutClaims, signal),
          await checkOptionalList(api, STORAGE_CLASSES, withoutClaims, signal),
        ];
      } catch (error) {
        return [findingOf(error)];
      }
    },
    close: () => api.close(),
  };
}
