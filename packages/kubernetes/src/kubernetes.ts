import { findingOf } from '@berth/connector-kit';
import type { ConnectorContext, Finding } from '@berth/sdk';
import { ApiClient, rightTo, type Resource } from './api/client.js';
import {
  BUDGETS,
  CLAIMS,
  CSI_NODES,
  DAEMON_SETS,
  listIfAllowed,
  NODES,
  PODS,
  STORAGE_CLASSES,
  VOLUMES,
} from './api/lists.js';
import type {
  BudgetObject,
  ClaimObject,
  CsiNodeObject,
  DaemonSetObject,
  NodeObject,
  PodObject,
  StorageClassObject,
  VolumeObject,
} from './api/objects.js';
import type { KubernetesOptions } from './api/options.js';
import { withoutAttachLimits } from './mapping/attach-limits.js';
import { withoutBudgets } from './mapping/budgets.js';
import { claimsOf, withoutClaims } from './mapping/claims.js';
import { withoutVolumes } from './mapping/volumes.js';
import { stateOf, summaryOf, type KubernetesNode, type KubernetesState } from './state.js';

const UNFINISHED = { fieldSelector: 'status.phase!=Succeeded,status.phase!=Failed' };

export interface Kubernetes {
  /** Nodes, pods, DaemonSets, disruption budgets and volumes. It throws rather than return part. */
  read(signal: AbortSignal): Promise<KubernetesState>;
  nodes(signal: AbortSignal): Promise<KubernetesNode[]>;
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
      const csiNodes = hasClaims ? await listIfAllowed<CsiNodeObject>(api, CSI_NODES, signal) : [];
      const volumes = await listIfAllowed<VolumeObject>(api, VOLUMES, signal);
      const { startupTaints, statusTaints } = options;
      return stateOf(
        { nodes, pods, daemonSets, budgets, volumes, claims, storageClasses, csiNodes },
        { now: Date.now(), startupTaints, statusTaints },
      );
    },
    nodes: async (signal) => (await api.list<NodeObject>(NODES, signal)).map(summaryOf),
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
          await checkOptionalList(api, CSI_NODES, withoutAttachLimits, signal),
        ];
      } catch (error) {
        return [findingOf(error)];
      }
    },
    close: () => api.close(),
  };
}
