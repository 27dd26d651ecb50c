import type { ConnectorContext, Finding } from '@berth/sdk';
import { ApiClient, rightTo, type Resource } from './api/client.js';
import { findingOf } from './errors.js';
import type { DaemonSetObject, NodeObject, PodObject } from './objects.js';
import type { KubernetesOptions } from './options.js';
import { stateOf, type KubernetesState } from './state.js';

const NODES: Resource = { apiVersion: 'v1', plural: 'nodes' };
const PODS: Resource = { apiVersion: 'v1', plural: 'pods' };
const DAEMON_SETS: Resource = { apiVersion: 'apps/v1', plural: 'daemonsets' };
const UNFINISHED = { fieldSelector: 'status.phase!=Succeeded,status.phase!=Failed' };

export interface Kubernetes {
  /** Nodes, pods and DaemonSets of all namespaces. It throws rather than return part. */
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
      const { startupTaints } = options;
      return stateOf({ nodes, pods, daemonSets }, { now: Date.now(), startupTaints });
    },
    async check(signal) {
      try {
        const call = { method: 'GET', path: '/version' } as const;
        const { gitVersion } = await api.request<{ gitVersion?: string }>(call, signal);
        return [
          { level: 'ok', message: `Kubernetes ${gitVersion ?? 'of an unknown version'} answers` },
          ...(await checkLists(api, [NODES, PODS, DAEMON_SETS], signal)),
        ];
      } catch (error) {
        return [findingOf(error)];
      }
    },
    close: () => api.close(),
  };
}
