// The simulation's state, in the shapes of Nomad's replies.
import type { TestPolicy } from './acl.js';
import type { LiveJob, LiveNode, TestAllocation } from './cluster.js';

const resources = (CpuShares: number, MemoryMB: number) => ({
  Cpu: { CpuShares },
  Memory: { MemoryMB },
});

export function nodeRow(node: LiveNode, withResources: boolean) {
  const { lastDrain, createIndex } = node;
  return {
    ID: node.id,
    Name: node.name,
    Address: `10.0.${createIndex >> 8}.${createIndex & 255}`,
    Datacenter: node.datacenter,
    NodeClass: node.nodeClass,
    NodePool: node.nodePool,
    Status: node.status,
    Drain: node.drain !== undefined,
    SchedulingEligibility: node.eligible ? 'eligible' : 'ineligible',
    LastDrain: lastDrain
      ? {
          Status: lastDrain.status,
          Meta: lastDrain.meta ?? null,
          StartedAt: new Date(lastDrain.startedAt).toISOString().replace(/\.\d+/, ''),
        }
      : null,
    Drivers: Object.fromEntries(
      node.drivers.map((name) => [name, { Detected: true, Healthy: true }]),
    ),
    HostVolumes: node.hostVolumes,
    CreateIndex: createIndex,
    ModifyIndex: node.modifyIndex,
    ...(withResources && {
      NodeResources: {
        ...resources(node.cpuMhz, node.memoryMiB),
        Disk: { DiskMB: node.diskMiB },
        Networks: [{ Mode: 'host' }],
        NodeNetworks: [{ Addresses: [{ Alias: 'default', ReservedPorts: '' }] }],
      },
      ReservedResources: {
        ...resources(node.reservedCpuMhz, node.reservedMemoryMiB),
        Networks: { ReservedHostPorts: node.reservedPorts },
      },
    }),
  };
}

export function nodeDetail(node: LiveNode) {
  const { Deadline = 0, IgnoreSystemJobs = false } = node.drain ?? {};
  return {
    ...nodeRow(node, true),
    Attributes: node.attributes,
    Meta: node.meta,
    NodeMaxAllocs: node.maxAllocs,
    DrainStrategy: node.drain ? { Deadline, IgnoreSystemJobs } : null,
    StatusUpdatedAt: Math.floor(node.statusUpdatedAt / 1000),
    Events: node.events.map((Message) => ({
      Message,
      ...(Message === 'Node registered' && { Timestamp: new Date(node.joinedAt).toISOString() }),
    })),
  };
}

function allocationFields(allocation: TestAllocation) {
  return {
    ID: allocation.id,
    Name: allocation.name,
    NodeID: allocation.node.id,
    Namespace: allocation.job.namespace,
    JobID: allocation.job.id,
    TaskGroup: 'main',
    DesiredStatus: allocation.desired,
    ClientStatus: allocation.status,
    CreateIndex: allocation.createIndex,
    ModifyTime: allocation.modifiedAt * 1e6,
    ...(allocation.evicted && { DesiredTransition: { Migrate: true } }),
    DeploymentStatus:
      allocation.status === 'pending' ? null : { Healthy: allocation.status !== 'failed' },
  };
}

const networksOf = ({ staticPorts }: LiveJob) =>
  staticPorts && [
    { ReservedPorts: staticPorts.map((Value) => ({ Value, HostNetwork: 'default' })) },
  ];

function allocatedResources(job: LiveJob) {
  const hooks = (job.hooks ?? []).map((hook, at) => ({ ...hook, name: `hook-${at}` }));
  const tasks = [{ ...job, name: 'main' }, ...hooks];
  return {
    Tasks: Object.fromEntries(tasks.map((one) => [one.name, resources(one.cpuMhz, one.memoryMiB)])),
    TaskLifecycles: {
      main: null,
      ...Object.fromEntries(
        hooks.map((one) => [one.name, { Hook: one.hook, Sidecar: one.sidecar }]),
      ),
    },
    Shared: { DiskMB: job.diskMiB ?? 300, Networks: networksOf(job) },
  };
}

export function allocationRow(allocation: TestAllocation, withResources: boolean) {
  const { type, version = 0 } = allocation.job;
  return {
    ...allocationFields(allocation),
    JobType: type,
    JobVersion: allocation.version ?? version,
    ...(withResources && { AllocatedResources: allocatedResources(allocation.job) }),
  };
}

export function allocationDetail(allocation: TestAllocation) {
  return { ...allocationFields(allocation), Job: jobDetail(allocation.job) };
}

export function jobDetail(job: LiveJob) {
  const group = {
    Name: 'main',
    Count: job.count,
    Constraints: null,
    Networks: networksOf(job),
    EphemeralDisk: { SizeMB: job.diskMiB ?? 300 },
    Migrate: job.type === 'service' ? { MaxParallel: job.maxParallel ?? 1 } : null,
    Tasks: [
      { Name: 'main', Driver: 'docker', Resources: { CPU: job.cpuMhz, MemoryMB: job.memoryMiB } },
      ...(job.hooks ?? []).map(({ hook, sidecar, cpuMhz, memoryMiB }, at) => ({
        Name: `hook-${at}`,
        Driver: 'docker',
        Lifecycle: { Hook: hook, Sidecar: sidecar },
        Resources: { CPU: cpuMhz, MemoryMB: memoryMiB },
      })),
    ],
  };
  return {
    ID: job.id,
    Namespace: job.namespace,
    Type: job.type,
    Version: job.version ?? 0,
    NodePool: job.nodePool,
    Datacenters: ['*'],
    Constraints: null,
    TaskGroups: [{ ...group, ...job.groupSpec }],
    ...job.spec,
  };
}

/** One for each allocation. A new version of the job gives it a higher index. */
export function evaluationRow({ id, job, createIndex }: TestAllocation) {
  return {
    ID: id,
    Namespace: job.namespace,
    JobID: job.id,
    TriggeredBy: 'job-register',
    CreateIndex: createIndex + jobDetail(job).Version,
  };
}

/** As in Nomad, its count of failures stays what it was at first. */
export function blockedEvaluationRow(job: LiveJob, position: number) {
  return {
    ID: `blocked-${position}-${jobDetail(job).Version}`,
    Namespace: job.namespace,
    JobID: job.id,
    Type: job.type,
    Priority: 50,
    Status: 'blocked',
    TriggeredBy: 'queued-allocs',
    CreateIndex: position,
    FailedTGAllocs: { main: { CoalescedFailures: (job.waiting ?? 1) - 1 } },
    ...job.evaluation,
  };
}

export function jobRow(job: LiveJob) {
  const { ID, Namespace, Type, Version } = jobDetail(job);
  return { ID, Namespace, Type, Stop: job.spec?.Stop ?? false, JobModifyIndex: Version };
}

export function policyDetail(Name: string, { node, namespaces = {} }: TestPolicy) {
  const Namespaces = Object.entries(namespaces).map(([name, Capabilities]) => ({
    Name: name,
    Capabilities,
  }));
  return { Name, RulesJSON: { Node: node ? { Policy: node } : null, Namespaces } };
}
