// What Nomad does by itself. It catches up before each request, so the server needs no timers.
import {
  isHealthy,
  isLive,
  type LiveJob,
  type LiveNode,
  type TestAllocation,
  type Unplaced,
} from './cluster.js';
import type { Simulation } from './simulation.js';

function hasRoom({ allocations }: Simulation, node: LiveNode, job: LiveJob): boolean {
  const tenants = allocations.filter((one) => one.node === node && isLive(one));
  const needed = (size: 'cpuMhz' | 'memoryMiB') =>
    tenants.reduce((sum, one) => sum + one.job[size], job[size]);
  return (
    node.status === 'ready' &&
    node.eligible &&
    (job.nodePool === 'all' || job.nodePool === node.nodePool) &&
    (node.maxAllocs === 0 || tenants.length < node.maxAllocs) &&
    needed('cpuMhz') <= node.cpuMhz - node.reservedCpuMhz &&
    needed('memoryMiB') <= node.memoryMiB - node.reservedMemoryMiB
  );
}

function replace(cluster: Simulation, { job, name }: Unplaced) {
  const node = cluster.nodes.find((one) => hasRoom(cluster, one, job));
  const starting = { status: 'pending', dueAt: cluster.now() + (job.startMs ?? cluster.stepMs) };
  return node && Object.assign(cluster.allocate(job, name, node), starting);
}

/** Only a service is replaced: batch work that a drain kills is lost. */
function evict(cluster: Simulation, allocation: TestAllocation): void {
  cluster.stop(allocation);
  if (allocation.job.type === 'service' && !replace(cluster, allocation))
    cluster.blocked.push(allocation);
}

function advanceDrain(cluster: Simulation, node: LiveNode): void {
  const [now, drain, lastDrain] = [cluster.now(), node.drain!, node.lastDrain!];
  const staying = () =>
    cluster.allocations.filter((one) => one.node === node && isLive(one) && one.desired === 'run');
  // A service gives up an allocation only while it has more healthy ones than it must keep.
  const canSpare = (job: LiveJob) =>
    cluster.allocations.filter((one) => one.job === job && isHealthy(one)).length >
    job.count - (job.maxParallel ?? 1);

  for (const one of staying()) {
    const { type, endsInDrainMs = Infinity } = one.job;
    if (now >= lastDrain.startedAt + endsInDrainMs) one.status = 'complete';
    else if (type === 'service' && canSpare(one.job)) evict(cluster, one);
  }
  const isBusy = cluster.allocations.some(
    (one) => one.node === node && isLive(one) && one.job.type !== 'system',
  );
  if (isBusy && now < drain.forceAt) return;

  // A deadline heeds no migrate block. The drain reads complete from here on, while these are still stopping.
  for (const one of staying())
    if (one.job.type !== 'system' || !drain.IgnoreSystemJobs) evict(cluster, one);
  node.drain = undefined;
  lastDrain.status = 'complete';
  cluster.record(node, 'Node drain complete');
}

export function advance(cluster: Simulation): void {
  const now = cluster.now();
  for (const one of cluster.allocations) {
    if (one.dueAt === undefined || one.dueAt > now) continue;
    if (isLive(one) && one.node.status === 'ready')
      one.status =
        one.desired !== 'run' ? 'complete' : one.job.failsElsewhere ? 'failed' : 'running';
    Object.assign(one, { modifiedAt: now, dueAt: undefined });
  }
  cluster.blocked = cluster.blocked.filter((one) => !replace(cluster, one));
  for (const node of cluster.nodes) if (node.drain) advanceDrain(cluster, node);
}
