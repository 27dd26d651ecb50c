import { targetOf, type Cloud, type GroupState, type PoolState } from './cloud.js';
import type { TestFlavor } from './cluster.js';

const FAILURES = {
  'sold-out': { type: 'ResourceInsufficient', message: 'The flavor is sold out in this zone.' },
  quota: { type: 'QuotaInsufficient', message: 'The CPU quota is used up.' },
  error: { type: 'UnexpectedError', message: 'The subnet has no free address.' },
};

function conditionsOf({ failure, unpaid }: Partial<GroupState>) {
  const lastTransitTime = failure?.at;
  const times = { lastTransitTime, lastProbeTime: new Date().toISOString() };
  return [
    { type: 'Scalable', status: failure?.blocks ? 'False' : 'True', ...times },
    ...(failure ? [{ ...FAILURES[failure.shortage], status: 'True', ...times }] : []),
    ...(unpaid ? [{ type: 'LockedByOrder', status: 'True', reason: 'CS2601010000TEST' }] : []),
  ];
}

function groupStatus(group: GroupState) {
  const counts = (total: number) => ({ postPaid: total, prePaid: 0, total });
  const isSettled = group.nodes.length === group.target;
  return {
    name: group.name,
    phase: group.failure?.blocks ? 'SoldOut' : isSettled ? '' : 'Synchronizing',
    desiredNodeCount: group.target,
    unpaidScaleNodeCount: group.unpaid,
    existingNodeCount: counts(group.nodes.length),
    upcomingNodeCount: counts(group.target - group.nodes.length),
    conditions: conditionsOf(group),
  };
}

/** Without `advanceStatus`, the pool's phase and conditions are those of its default group. */
export function poolDocument(pool: PoolState, advanceStatus: boolean) {
  const { spec, groups } = pool;
  const [first, ...extensions] = groups;
  const nodes = groups.flatMap((group) => group.nodes);
  const allBlocked = groups.every((group) => group.failure?.blocks);
  const failure = allBlocked || !advanceStatus ? first?.failure : undefined;
  const settings = Object.entries(spec.kubelet ?? {}).map(([name, value]) => ({ name, value }));
  return {
    kind: 'NodePool',
    apiVersion: 'v3',
    metadata: { name: spec.name, uid: pool.uid },
    spec: {
      initialNodeCount: targetOf(pool),
      autoscaling: {
        enable: spec.autoscaling ?? false,
        minNodeCount: spec.minNodes ?? 0,
        maxNodeCount: spec.maxNodes ?? 0,
        priority: spec.priority ?? 0,
      },
      nodeTemplate: {
        flavor: first?.spec.flavor,
        az: first?.spec.zone,
        billingMode: spec.prepaid ? 1 : 0,
        k8sTags: { 'cce.cloud.com/cce-nodepool': spec.name, ...spec.labels },
        taints: spec.taints,
        runtime: { name: spec.runtime ?? 'containerd' },
        extendParam: spec.extendParam,
        configurationsOverride: spec.kubelet && [{ name: 'kubelet', configurations: settings }],
      },
      extensionScaleGroups: extensions.map(({ name, spec: group }) => ({
        metadata: { name },
        spec: {
          flavor: group.flavor,
          az: group.zone === first?.spec.zone ? '' : group.zone,
          autoscaling: {
            enable: group.autoscaling ?? spec.autoscaling ?? false,
            extensionPriority: group.priority,
            minNodeCount: group.minNodes ?? 0,
            maxNodeCount: group.maxNodes ?? spec.maxNodes ?? 0,
          },
        },
      })),
    },
    status: {
      currentNode: nodes.length,
      creatingNode: nodes.filter((node) => node.phase !== 'Active').length,
      deletingNode: groups.flatMap((group) => group.deleting).length,
      phase: spec.phase ?? (failure?.blocks ? 'SoldOut' : ''),
      conditions: conditionsOf({ failure }),
      scaleGroupStatuses: groups.map(groupStatus),
    },
  };
}

export function nodeDocuments(cloud: Cloud) {
  return cloud.groups().flatMap(([pool, group]) =>
    [...group.nodes, ...group.deleting].map((node) => ({
      metadata: {
        name: node.name,
        uid: node.uid,
        annotations: { 'kubernetes.io/node-pool.id': pool.uid, ...node.annotations },
        ownerReferences: { nodepoolName: pool.spec.name, nodepoolID: pool.uid },
      },
      spec: { flavor: group.spec.flavor, az: node.zone, billingMode: node.prepaid ? 1 : 0 },
      status: { phase: node.phase, privateIP: node.name },
    })),
  );
}

export function flavorDocument({ id, cpuCores, memoryGiB, specs = {} }: TestFlavor) {
  return { id, name: id, vcpus: String(cpuCores), ram: memoryGiB * 1024, os_extra_specs: specs };
}
