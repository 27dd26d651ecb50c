// What Nomad does by itself. It catches up before each request, so the server needs no timers.
import { isLive, type LiveJob, type LiveNode, type TestAllocation } from './cluster.js';
import type { Simulation } from './simulation.js';

function hasRoom({ allocations }: Simulation, node: LiveNode, job: LiveJob): boolean {
  const tenants = allocations.filter((one) => one.node === node && isLive(one));
  const needed = (size: 'cpuMhz' | 'memoryMiB') =>
    tenants.reduce((sum, one) => sum + one.job[size], job[size]);
  return (
    node.status === 'ready' &&
    node.eligible &&
    (job.nodePool === 'all' || job.nodePool === node.nodePool) &&
    needed('cpuMhz') <= node.cpuMhz - node.reservedCpuMhz &&
    needed('memoryMiB') <= node.memoryMiB - node.reservedMemoryMiB
  );
}

function replace(cluster: Simulation, { job, name }: TestAllocation, stepMs: number) {
  const node = cluster.nodes.find((one) => hasRoom(cluster, one, job));
  const starting = { status: 'pending', dueAt: cluster.now() + (job.startMs ?? stepMs) };
  return node && Object.assign(cluster.allocate(job, name, node), starting);
}

/** Only a service is replaced: batch work that a drain kills is lost. */
function evict(cluster: Simulation, allocation: TestAllocation, stepMs: number): void {
  const [now, { job }] = [cluster.now(), allocation];
  const dueAt = now + (job.stopMs ?? stepMs);
  Object.assign(allocation, { desired: 'stop', evicted: true, modifiedAt: now, dueAt });
  if (job.type !== 'service') return;
  allocation.next = replace(cluster, allocation, stepMs)?.id;
  if (!allocation.next) cluster.blocked.push(allocation);
}

function advanceDrain(cluster: Simulation, node: LiveNode, stepMs: number): void {
  const [now, drain, lastDrain] = [cluster.now(), node.drain!, node.lastDrain!];
  const staying = () =>
    cluster.allocations.filter((one) => one.node === node && isLive(one) && one.desired === 'run');
  // One allocation of a job moves at a time.
  const isMoving = (job: LiveJob) =>
    cluster.blocked.some((one) => one.job === job) ||
    cluster.allocations.some((one) => one.job === job && one.dueAt && one.desired === 'run');

  for (const one of staying()) {
    const { type, endsInDrainMs = Infinity } = one.job;
    if (now >= lastDrain.startedAt + endsInDrainMs) one.status = 'complete';
    else if (type === 'service' && !isMoving(one.job)) evict(cluster, one, stepMs);
  }
  if (now < drain.forceAt && staying().some((one) => one.job.type !== 'system')) return;

  // The drain reads complete from here on, while these are still stopping.
  for (const one of staying())
    if (one.job.type !== 'system' || !drain.IgnoreSystemJobs) evict(cluster, one, stepMs);
  node.drain = undefined;
  lastDrain.status = 'complete';
  cluster.record(node, 'Node drain complete');
}

export function advance(cluster: Simulation, stepMs: number): void {
  const now = cluster.now();
  for (const one of cluster.allocations) {
    if (one.dueAt === undefined || one.dueAt > now) continue;
    if (isLive(one) && one.node.status === 'ready')
      one.status = one.desired === 'run' ? 'running' : 'complete';
    Object.assign(one, { modifiedAt: now, dueAt: undefined });
  }
  // A late replacement does not become the `NextAllocation`.
  cluster.blocked = cluster.blocked.filter((one) => !replace(cluster, one, stepMs));
  for (const node of cluster.nodes) if (node.drain) advanceDrain(cluster, node, stepMs);
}
