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
    CreateIndex: createIndex,
    ModifyIndex: node.modifyIndex,
    ...(withResources && {
      NodeResources: resources(node.cpuMhz, node.memoryMiB),
      ReservedResources: resources(node.reservedCpuMhz, node.reservedMemoryMiB),
    }),
  };
}

export function nodeDetail(node: LiveNode) {
  const { Deadline = 0, IgnoreSystemJobs = false } = node.drain ?? {};
  return {
    ...nodeRow(node, true),
    DrainStrategy: node.drain ? { Deadline, IgnoreSystemJobs } : null,
    Events: node.events.map((Message) => ({ Message })),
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
    ...(allocation.next && { NextAllocation: allocation.next }),
  };
}

export function allocationRow(allocation: TestAllocation, withResources: boolean) {
  const { type, version = 0, cpuMhz, memoryMiB } = allocation.job;
  return {
    ...allocationFields(allocation),
    JobType: type,
    JobVersion: version,
    ...(withResources && { AllocatedResources: { Tasks: { main: resources(cpuMhz, memoryMiB) } } }),
  };
}

export function allocationDetail(allocation: TestAllocation) {
  return { ...allocationFields(allocation), Job: jobDetail(allocation.job) };
}

export function jobDetail(job: LiveJob) {
  const Tasks = [{ Name: 'main', Resources: { CPU: job.cpuMhz, MemoryMB: job.memoryMiB } }];
  return {
    ID: job.id,
    Namespace: job.namespace,
    Type: job.type,
    Version: job.version ?? 0,
    NodePool: job.nodePool,
    Datacenters: ['*'],
    Constraints: null,
    TaskGroups: [{ Name: 'main', Constraints: null, Tasks, ...job.groupSpec }],
    ...job.spec,
  };
}

export function blockedEvaluation({ id, job }: TestAllocation) {
  const { namespace: Namespace, id: JobID } = job;
  return { ID: id, Namespace, JobID, Status: 'blocked', FailedTGAllocs: { main: {} } };
}

export function policyDetail(Name: string, { node, namespaces = {} }: TestPolicy) {
  const Namespaces = Object.entries(namespaces).map(([name, Capabilities]) => ({
    Name: name,
    Capabilities,
  }));
  return { Name, RulesJSON: { Node: node ? { Policy: node } : null, Namespaces } };
}
