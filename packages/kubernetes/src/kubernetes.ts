import type { ConnectorContext, Finding } from '@berth/sdk';
import { ApiClient, rightTo, type Resource } from './api/client.js';
import { findingOf, hasStatus } from './errors.js';
import { withoutBudgets, type Budgets } from './mapping/budgets.js';
import type { BudgetObject, DaemonSetObject, NodeObject, PodObject } from './objects.js';
import type { KubernetesOptions } from './options.js';
import { stateOf, type KubernetesState } from './state.js';

const NODES: Resource = { apiVersion: 'v1', plural: 'nodes' };
const PODS: Resource = { apiVersion: 'v1', plural: 'pods' };
const DAEMON_SETS: Resource = { apiVersion: 'apps/v1', plural: 'daemonsets' };
const BUDGETS: Resource = { apiVersion: 'policy/v1', plural: 'poddisruptionbudgets' };
const UNFINISHED = { fieldSelector: 'status.phase!=Succeeded,status.phase!=Failed' };

export interface Kubernetes {
  /** Nodes, pods, DaemonSets and disruption budgets of all namespaces. It throws rather than return part. */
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

/** A scale-out needs no budget, so an account without the right to list them still reads the rest. */
async function readBudgets(api: ApiClient, signal: AbortSignal): Promise<Budgets> {
  try {
    return await api.list<BudgetObject>(BUDGETS, signal);
  } catch (error) {
    if (hasStatus(error, 403)) {
      return { unreadable: `Berth's account lacks the RBAC right to ${rightTo('list', BUDGETS)}` };
    }
    if (hasStatus(error, 404)) return { unreadable: 'the cluster does not serve policy/v1' };
    throw error;
  }
}

async function checkBudgets(api: ApiClient, signal: AbortSignal): Promise<Finding> {
  const right = rightTo('list', BUDGETS);
  const budgets = await readBudgets(api, signal);
  if (!('unreadable' in budgets)) return { level: 'ok', message: `Berth may ${right}` };
  const fix = `grant Berth's account the RBAC right to ${right}`;
  return { level: 'warning', message: withoutBudgets(budgets.unreadable), fix };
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
      const budgets = await readBudgets(api, signal);
      const { startupTaints, statusTaints } = options;
      return stateOf(
        { nodes, pods, daemonSets, budgets },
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
          await checkBudgets(api, signal),
        ];
      } catch (error) {
        return [findingOf(error)];
      }
    },
    close: () => api.close(),
  };
}
