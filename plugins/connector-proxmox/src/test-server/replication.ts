import { holds } from './acl.js';
import { forwardTo, type Backend } from './backend.js';
import type { TestGuest, TestReplica } from './cluster.js';
import type { Values } from './parameters.js';

export function replicaOn(node: string, { replicas }: TestGuest): TestReplica | undefined {
  return replicas?.find(({ target }) => target === node);
}

function visibleJobs({ cluster, acl }: Backend) {
  return cluster.guests
    .filter(({ vmid }) => holds(acl, `/vms/${vmid}`, 'VM.Audit'))
    .flatMap(({ vmid, node, replicas = [] }) =>
      replicas.map(({ last_sync, fail_count = 0, ...settings }, jobnum) => ({
        job: {
          id: `${vmid}-${jobnum}`,
          type: 'local',
          guest: vmid,
          jobnum,
          source: node,
          ...settings,
        },
        last_sync,
        fail_count,
      })),
    );
}

export function replicationJobs(_: Values, backend: Backend) {
  return visibleJobs(backend).map(({ job }) => job);
}

/** Only a guest's own node knows how its jobs have fared. */
export function replicationStates(values: Values, backend: Backend) {
  const { name } = forwardTo(values.node, backend);
  const now = Math.floor(backend.timeline.now() / 1000);
  return visibleJobs(backend)
    .filter(({ job }) => job.source === name)
    .map(({ job, last_sync = now, fail_count }) => ({ ...job, last_sync, fail_count }));
}
