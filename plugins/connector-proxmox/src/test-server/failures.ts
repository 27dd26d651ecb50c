// What the migrate call lets through, and its task then trips over.
import type { TestCluster, TestGuest, TestNode } from './cluster.js';
import { isRunning, linesOf, typeOf } from './guests.js';
import { bridgesOf, flagsOf } from './hosts.js';
import { mappedResources, missingMappings } from './mappings.js';
import { replicaOn } from './replication.js';
import type { StorageMap } from './storage-map.js';
import { localDisks, localResources, missingStorages } from './ties.js';

const FLAG_BY_CPU_TYPE: Readonly<Record<string, string>> = {
  'x86-64-v3': 'avx2',
  'x86-64-v4': 'avx512f',
  'Skylake-Server': 'avx512f',
  EPYC: 'sse4a',
};

export interface MoveRequest {
  readonly guest: TestGuest;
  readonly target: string;
  readonly owner: string;
  readonly withLocalDisks: boolean;
  readonly restart: boolean;
  /** HA has none, whatever the request said. */
  readonly storageMap?: StorageMap;
}

/** Found before the guest is touched. */
export function preparationProblem(request: MoveRequest, cluster: TestCluster): string | undefined {
  const { guest, target } = request;
  const node = cluster.nodes.find(({ name }) => name === target);
  const missing = missingStorages(guest, target, cluster).find(
    (id) => !request.storageMap?.has(id),
  );
  if (guest.lock) return `the guest is locked (${guest.lock})`;

  if (!node || node.status === 'offline' || node.unreachable) return `no route to ${target}`;
  if (missing) return `storage '${missing}' is not available on node '${target}'`;
  if (replicaOn(target, guest)?.remove_job) return 'the replication job is marked for removal';
  if (typeOf(guest) === 'lxc') {
    return isRunning(guest) && !request.restart ? 'a container cannot move live' : undefined;
  }
  const mapped = isRunning(guest) ? [] : mappedResources(guest).map(({ key }) => key);
  if (localResources(guest).some((key) => !mapped.includes(key))) {
    return 'the VM uses local devices';
  }
  const [unmapped] = missingMappings(guest, target, cluster);
  return unmapped && `missing mapped devices ${unmapped}`;
}

/** Found among its local volumes, by when a container has been shut down. */
export function volumeProblem(request: MoveRequest, cluster: TestCluster): string | undefined {
  const { guest, target } = request;
  const isLive = typeOf(guest) === 'qemu' && isRunning(guest);
  const problems = localDisks(guest, cluster).map(({ volid, cdrom, referenced_in_snapshot }) => {
    const isZfs = cluster.storages.some(
      ({ id, type }) => type === 'zfspool' && volid.startsWith(`${id}:`),
    );
    const cannot = (cause: string) => `can't migrate local volume '${volid}': ${cause}`;
    if (cdrom) return volid.includes('cloudinit') ? undefined : cannot('local cdrom image');
    if (/base-.*\//.test(volid)) return cannot("it's a clone");
    if (isLive && !request.withLocalDisks) return cannot('local disks need with-local-disks');
    if (!referenced_in_snapshot) return undefined;
    const keepsSnapshots = isLive
      ? isZfs && replicaOn(target, guest)
      : isZfs || volid.endsWith('.qcow2');
    return keepsSnapshots ? undefined : cannot('non-migratable snapshot exists');
  });
  return problems.find(Boolean);
}

/** Why the guest does not start on the node. */
export function startProblem(guest: TestGuest, node: TestNode): string | undefined {
  const bridge = linesOf(guest)
    .flatMap(([, line]) => /\bbridge=([^,]+)/.exec(line)?.[1] ?? [])
    .find((name) => !bridgesOf(node).some(({ iface, active }) => active && iface === name));
  if (bridge) return `bridge '${bridge}' does not exist`;
  if (typeOf(guest) === 'lxc') {
    return guest.migrationFault === 'no-start' ? 'Failed to run lxc.hook.pre-start' : undefined;
  }
  const flag = FLAG_BY_CPU_TYPE[guest.cpuType ?? ''];
  if (flag && !flagsOf(node).includes(flag)) return `host doesn't support the feature ${flag}`;
  const threads =
    Number(guest.config?.cores ?? guest.cpuCores) * Number(guest.config?.sockets ?? 1);
  return threads > node.cpuCores ? `MAX ${node.cpuCores} vcpus allowed per VM` : undefined;
}
