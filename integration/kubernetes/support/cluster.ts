// What kubelets, controllers and users would do to the cluster.
import { expect } from 'vitest';
import { until } from './control-plane.js';

const NOT_READY = 'node.kubernetes.io/not-ready';
const VOLUMES = '/api/v1/persistentvolumes';
const BUDGETS = '/apis/policy/v1/namespaces/default/poddisruptionbudgets';

export async function inBatches(items, action) {
  for (let start = 0; start < items.length; start += 20) {
    await Promise.all(items.slice(start, start + 20).map(action));
  }
}

export function clusterOn(call) {
  const pods = async () => (await call('GET', '/api/v1/pods')).items;
  const podsPath = (namespace) => `/api/v1/namespaces/${namespace}/pods`;

  /** The API server gives a new node the not-ready taint. */
  const registerNode = ({ metadata, spec, status }) =>
    call('POST', '/api/v1/nodes', {
      metadata: { ...metadata, creationTimestamp: undefined },
      spec,
      status: { ...status, capacity: status.allocatable },
    });

  async function finishJoining(name) {
    const { spec } = await call('GET', `/api/v1/nodes/${name}`);
    const taints = spec.taints.filter(({ key }) => key !== NOT_READY);
    await call('PATCH', `/api/v1/nodes/${name}`, { spec: { taints } });
  }

  return {
    pods,
    registerNode,
    finishJoining,
    addNode: async (node) => finishJoining((await registerNode(node)).metadata.name),
    addPod: ({ metadata, spec }) => call('POST', podsPath(metadata.namespace), { metadata, spec }),
    addNamespace: (name) => call('POST', '/api/v1/namespaces', { metadata: { name } }),

    /** The eviction API spares only a pod that is running and ready. */
    async runPod({ metadata, spec }) {
      const path = podsPath(metadata.namespace);
      await call('POST', path, { metadata, spec });
      const status = { phase: 'Running', conditions: [{ type: 'Ready', status: 'True' }] };
      await call('PATCH', `${path}/${metadata.name}/status`, { status });
    },

    /** With the status that the disruption controller would give it, if there is one. */
    async addBudget({ metadata, spec, status }) {
      await call('POST', BUDGETS, { metadata, spec: { ...spec, maxUnavailable: 1 } });
      if (status) await call('PATCH', `${BUDGETS}/${metadata.name}/status`, { status });
    },

    /** Whether the API server agreed. */
    evict: (name, deleteOptions = {}) =>
      call('POST', `${podsPath('default')}/${name}/eviction`, {
        apiVersion: 'policy/v1',
        kind: 'Eviction',
        metadata: { name },
        deleteOptions,
      }).then(
        () => true,
        (error) => (/disruption ?budget/i.test(error.message) ? false : Promise.reject(error)),
      ),

    async addVolume({ status, ...volume }) {
      const created = await call('POST', VOLUMES, volume);
      await call('PUT', `${VOLUMES}/${volume.metadata.name}/status`, { ...created, status });
    },

    addDaemonSet({ metadata, spec }) {
      const labels = { daemon: metadata.name };
      return call('POST', `/apis/apps/v1/namespaces/${metadata.namespace}/daemonsets`, {
        metadata,
        spec: {
          selector: { matchLabels: labels },
          template: { metadata: { labels }, spec: spec.template.spec },
        },
      });
    },

    /** Every pod, once the scheduler has bound each or refused it with a matching message. */
    verdicts: (message = /./) =>
      until(async () => {
        const all = await pods();
        const undecided = all.filter(
          ({ spec, status }) =>
            !spec.nodeName && !message.test(status.conditions?.[0]?.message ?? ''),
        );
        expect(undecided.length).toBe(0);
        return all;
      }),

    async clear() {
      await call('DELETE', BUDGETS);
      await call('DELETE', VOLUMES);
      await call('DELETE', '/apis/apps/v1/namespaces/kube-system/daemonsets');
      for (const namespace of new Set((await pods()).map(({ metadata }) => metadata.namespace))) {
        await call('DELETE', podsPath(namespace), { gracePeriodSeconds: 0 });
      }
      await call('DELETE', '/api/v1/nodes');
    },
  };
}
