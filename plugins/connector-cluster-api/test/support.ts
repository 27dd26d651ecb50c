import { failure, patchObject, startKubernetesServer } from '@berth/kubernetes/test-server';
import { parseInventory } from '@berth/sdk';
import { onTestFinished } from 'vitest';
import { clusterApi } from '../src/index.js';
import { optionsSchema } from '../src/options.js';

const GROUP = 'cluster.x-k8s.io';
const INFRASTRUCTURE = `infrastructure.${GROUP}`;
export const CAPACITY = 'capacity.cluster-autoscaler.kubernetes.io/';
export const AUTOSCALER = `${GROUP}/cluster-api-autoscaler-node-group`;
const SIZED = { [`${CAPACITY}cpu`]: '4', [`${CAPACITY}memory`]: '8Gi' };
export const signal = new AbortController().signal;

export function deployment(name, annotations = {}, { zone = 'z1', ...spec } = {}) {
  const infrastructureRef = { apiGroup: INFRASTRUCTURE, kind: 'TestMachineTemplate', name };
  return {
    metadata: {
      name,
      namespace: 'fleet',
      uid: `uid-${name}`,
      generation: 1,
      resourceVersion: '1',
      annotations: { 'berth/pool': 'general', 'berth/max-size': '10', ...SIZED, ...annotations },
    },
    spec: {
      clusterName: 'prod',
      replicas: 0,
      template: { spec: { failureDomain: zone, infrastructureRef } },
      ...spec,
    },
  };
}

export function machine(deploymentName, name, status = {}, ageSeconds = 0) {
  const creationTimestamp = new Date(Date.now() - ageSeconds * 1000).toISOString();
  const labels = { [`${GROUP}/deployment-name`]: deploymentName };
  return { metadata: { name, namespace: 'fleet', creationTimestamp, labels }, spec: {}, status };
}

export function setReplicas({ metadata, spec }, replicas) {
  spec.replicas = replicas;
  metadata.generation++;
  metadata.resourceVersion += '0';
}

function route(fleet, { method, path, query, body }) {
  const ok = (reply) => ({ status: 200, body: reply });
  const group = (...served) => {
    const versions = served.map((groupVersion) => ({ groupVersion }));
    return ok({ versions, preferredVersion: versions[0] });
  };
  if (path === `/apis/${GROUP}`) return group(`${GROUP}/${fleet.version}`);
  // Providers share the group, so its preferred version may be another provider's.
  if (path === `/apis/${INFRASTRUCTURE}`)
    return group(`${INFRASTRUCTURE}/v2`, `${INFRASTRUCTURE}/v1`);
  if (path === `/apis/${INFRASTRUCTURE}/v1/namespaces/fleet/testmachinetemplates`) {
    return ok({ items: fleet.templates });
  }
  if (path.endsWith('/selfsubjectaccessreviews')) {
    return ok({ status: { allowed: body.spec.resourceAttributes.verb !== fleet.deniedVerb } });
  }
  const pattern = `^/apis/${GROUP}/${fleet.version}(?:/namespaces/(\\w+))?/(\\w+)(?:/([\\w-]+))?`;
  const [, namespace, plural, name] = new RegExp(pattern).exec(path) ?? [];
  if (method === 'PATCH')
    return patchObject(
      fleet.machines.find(({ metadata }) => metadata.name === name),
      body,
    );
  if (plural === 'machines' || plural === 'machinesets') {
    const names = /\((.*)\)/.exec(query.get('labelSelector'))?.[1].split(',');
    const isWanted = ({ metadata }) => names?.includes(metadata.labels[`${GROUP}/deployment-name`]);
    return ok({ items: fleet[plural].filter(isWanted) });
  }
  if (plural !== 'machinedeployments') return undefined;
  const items = fleet.deployments.filter(
    (one) => !namespace || one.metadata.namespace === namespace,
  );
  if (!name) return ok({ items });
  const found = items.find(({ metadata }) => metadata.name === name);
  if (!found) return failure(404, 'not found');
  if (method === 'GET') return ok(found);
  const fault = fleet.beforeWrite?.();
  if (fault) return fault;
  const { resourceVersion = found.metadata.resourceVersion } = body.metadata;
  if (resourceVersion !== found.metadata.resourceVersion) return failure(409, 'modified');
  fleet.writes.push(body.spec.replicas);
  setReplicas(found, body.spec.replicas);
  return ok(body);
}

/** A workload cluster, a separate management cluster, and a connection to both. */
export async function connect({ nodes = [], options = {}, ...given }) {
  const fleet = {
    version: 'v1beta2',
    deployments: [],
    machines: [],
    machinesets: [],
    templates: [],
    writes: [],
    ...given,
  };
  const workload = await startKubernetesServer({ nodes });
  const management = await startKubernetesServer({ intercept: (call) => route(fleet, call) });
  for (const server of [workload, management]) onTestFinished(() => server.close());
  const written = {
    kubernetes: { server: workload.url, token: workload.token },
    management: { server: management.url, token: management.token },
    clusterName: 'prod',
    reserve: {},
    ...options,
  };
  const connection = await clusterApi.connect(optionsSchema.parse(written), {
    clusterId: 'prod',
    resolvePath: (path) => path,
    readDocument: async () => ({}),
  });
  async function read() {
    const { inventory, warnings } = await connection.read!(signal);
    return { ...parseInventory(inventory), warnings };
  }
  return { fleet, workload, management, connection, read, options: written };
}
