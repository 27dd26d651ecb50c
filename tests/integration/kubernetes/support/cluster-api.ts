// Stand-ins for Cluster API's resources. A test makes the Machines, or runs the controllers in stand-ins.ts.
import { until } from './control-plane.js';

export const GROUP = 'cluster.x-k8s.io';
const INFRASTRUCTURE = `infrastructure.${GROUP}`;
export const ROOT = `/apis/${GROUP}/v1beta2/namespaces/default`;
const TEMPLATES = `/apis/${INFRASTRUCTURE}/v1beta1/namespaces/default/testmachinetemplates`;

const SIZES = {
  [`${GROUP}/cluster-api-autoscaler-node-group-min-size`]: '0',
  [`${GROUP}/cluster-api-autoscaler-node-group-max-size`]: '10',
};

/** The rights that docs/backends/kubernetes.md and docs/backends/cluster-api.md ask for, and no others. */
const RULES = [
  {
    apiGroups: [''],
    resources: ['nodes', 'pods', 'persistentvolumes', 'persistentvolumeclaims'],
    verbs: ['list'],
  },
  {
    apiGroups: ['storage.k8s.io'],
    resources: ['storageclasses', 'csinodes', 'volumeattachments'],
    verbs: ['list'],
  },
  { apiGroups: ['apps'], resources: ['daemonsets'], verbs: ['list'] },
  { apiGroups: ['policy'], resources: ['poddisruptionbudgets'], verbs: ['list'] },
  { apiGroups: [GROUP], resources: ['machinedeployments'], verbs: ['get', 'list'] },
  { apiGroups: [GROUP], resources: ['machinedeployments/scale'], verbs: ['update'] },
  { apiGroups: [GROUP], resources: ['machines'], verbs: ['list'] },
  { apiGroups: [INFRASTRUCTURE], resources: ['testmachinetemplates'], verbs: ['list'] },
];

/** What they add for `nodeRemoval: delete`. */
const REMOVAL_RULES = [
  { apiGroups: [''], resources: ['nodes'], verbs: ['patch'] },
  { apiGroups: [''], resources: ['pods/eviction'], verbs: ['create'] },
  { apiGroups: [GROUP], resources: ['machines'], verbs: ['patch'] },
  { apiGroups: [GROUP], resources: ['machinesets'], verbs: ['list'] },
];

function definition(group, version, kind, subresources = {}) {
  const plural = `${kind.toLowerCase()}s`;
  const openAPIV3Schema = { type: 'object', 'x-kubernetes-preserve-unknown-fields': true };
  return {
    metadata: {
      name: `${plural}.${group}`,
      annotations: { 'api-approved.kubernetes.io': 'unapproved, a stand-in for tests' },
    },
    spec: {
      group,
      scope: 'Namespaced',
      names: { kind, plural },
      versions: [
        { name: version, served: true, storage: true, schema: { openAPIV3Schema }, subresources },
      ],
    },
  };
}

export async function installClusterApi(call) {
  const scale = { specReplicasPath: '.spec.replicas', statusReplicasPath: '.status.replicas' };
  for (const crd of [
    definition(GROUP, 'v1beta2', 'MachineDeployment', { scale, status: {} }),
    definition(GROUP, 'v1beta2', 'MachineSet'),
    definition(GROUP, 'v1beta2', 'Machine'),
    definition(INFRASTRUCTURE, 'v1beta1', 'TestMachineTemplate'),
    // A second provider, whose newer version becomes the one that the shared group prefers.
    definition(INFRASTRUCTURE, 'v1beta2', 'OtherMachineTemplate'),
  ]) {
    await call('POST', '/apis/apiextensions.k8s.io/v1/customresourcedefinitions', crd);
  }
  const rbac = '/apis/rbac.authorization.k8s.io/v1';
  const budgetless = RULES.filter(({ apiGroups }) => !apiGroups.includes('policy'));
  const remover = [...RULES, ...REMOVAL_RULES];
  for (const [name, rules] of Object.entries({ berth: RULES, budgetless, remover })) {
    await call('POST', `${rbac}/clusterroles`, { metadata: { name }, rules });
    await call('POST', `${rbac}/clusterrolebindings`, {
      metadata: { name },
      roleRef: { kind: 'ClusterRole', name },
      subjects: [{ kind: 'User', name }],
    });
  }
  const collections = [
    `${ROOT}/machinedeployments`,
    `${ROOT}/machinesets`,
    `${ROOT}/machines`,
    TEMPLATES,
  ];
  const paths = [...collections, `/apis/${GROUP}`, `/apis/${INFRASTRUCTURE}/v1beta2`];
  await until(() => Promise.all(paths.map((path) => call('GET', path))));

  return {
    /** With a template that states `capacity`. */
    async addDeployment(name, annotations, capacity) {
      const kind = 'TestMachineTemplate';
      await call('POST', TEMPLATES, {
        apiVersion: `${INFRASTRUCTURE}/v1beta1`,
        kind,
        metadata: { name },
        status: { capacity },
      });
      const infrastructureRef = { apiGroup: INFRASTRUCTURE, kind, name };
      await call('POST', `${ROOT}/machinedeployments`, {
        apiVersion: `${GROUP}/v1beta2`,
        kind: 'MachineDeployment',
        metadata: { name, annotations: { ...SIZES, ...annotations } },
        spec: {
          clusterName: 'test',
          replicas: 0,
          template: { spec: { failureDomain: 'z1', infrastructureRef } },
        },
      });
    },

    addMachine: (deployment, name, status) =>
      call('POST', `${ROOT}/machines`, {
        apiVersion: `${GROUP}/v1beta2`,
        kind: 'Machine',
        metadata: { name, labels: { [`${GROUP}/deployment-name`]: deployment } },
        status,
      }),

    setReplicas: (name, replicas) =>
      call('PATCH', `${ROOT}/machinedeployments/${name}`, { spec: { replicas } }),

    setStatus: (name, status) =>
      call('PATCH', `${ROOT}/machinedeployments/${name}/status`, { status }),

    async replicas() {
      const { items } = await call('GET', `${ROOT}/machinedeployments`);
      return Object.fromEntries(items.map(({ metadata, spec }) => [metadata.name, spec.replicas]));
    },

    clear: () => Promise.all(collections.map((path) => call('DELETE', path))),
  };
}
