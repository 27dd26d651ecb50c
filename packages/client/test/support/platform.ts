// A small cloud platform: it asks Berth, acts on Proxmox through its API, and reports back.
import { setTimeout as sleep } from 'node:timers/promises';

/** Gives a call's data, once its task has ended well. */
export function proxmoxApi({ url, token }) {
  return async function call(method, path, values?) {
    const reply = await fetch(`${url}/api2/json${path}`, {
      method,
      headers: { authorization: `PVEAPIToken=${token}` },
      ...(values && { body: new URLSearchParams(values) }),
    });
    const { data, message } = await reply.json();
    if (!reply.ok) throw new Error(`${method} ${path}: ${message}`);
    if (typeof data !== 'string' || !data.startsWith('UPID:')) return data;
    for (;;) {
      const { exitstatus } = await call('GET', `/nodes/${data.split(':')[1]}/tasks/${data}/status`);
      if (exitstatus === 'OK') return data;
      if (exitstatus) throw new Error(`${method} ${path}: ${exitstatus}`);
      await sleep(10);
    }
  };
}

/** One tenant's side of it. `backends` has a `proxmoxApi` for each cluster id. */
export function platformFor(berth, backends) {
  let orders = 0;
  const ask = (where, workload) =>
    berth.place({ ...where, idempotencyKey: `order-${++orders}`, workloads: [workload] });
  const on = (vm, method, path = '', values?) =>
    backends[vm.clusterId](method, `/nodes/${vm.nodeId}/qemu/${vm.id}${path}`, values);
  const stop = (vm) => on(vm, 'POST', '/status/stop');

  async function growDisks(vm, disks) {
    for (const [slot, { sizeGiB }] of disks.entries()) {
      await on(vm, 'PUT', '/resize', { disk: `scsi${slot}`, size: `${sizeGiB}G` });
    }
  }

  async function create(where, workload) {
    const decision = await ask(where, workload);
    if (decision.outcome !== 'DECIDED') throw new Error(decision.summary);
    const [{ nodeId, disks, templateId, templateNodeId, reservation }] = decision.placements;
    const { name, cpuCores, memoryMiB } = workload;
    const call = backends[decision.clusterId];
    const id = await call('GET', '/cluster/nextid');
    const vm = { id, name, cpuCores, memoryMiB, nodeId, clusterId: decision.clusterId, decision };
    const size = { cores: cpuCores, memory: memoryMiB };
    if (templateId) {
      await call('POST', `/nodes/${templateNodeId}/qemu/${templateId}/clone`, {
        newid: id,
        name,
        target: nodeId,
        ...(workload.clone === 'LINKED' ? { full: 0 } : { full: 1, storage: disks[0].storageId }),
      });
      await on(vm, 'PUT', '/config', size);
      await growDisks(vm, disks);
    } else {
      const drives = disks.map((disk, slot) => [
        `scsi${slot}`,
        `${disk.storageId}:${disk.sizeGiB}`,
      ]);
      await call('POST', `/nodes/${nodeId}/qemu`, {
        vmid: id,
        name,
        ...size,
        ...Object.fromEntries(drives),
      });
    }
    await on(vm, 'POST', '/status/start');
    await berth.confirm({ id: reservation.id, workloadId: id });
    return vm;
  }

  /** Holds a new size, or with no changes the room to start. */
  const hold = ({ id, clusterId, name, cpuCores, memoryMiB }, changes = {}) =>
    ask({ clusterId }, { existingId: id, name, cpuCores, memoryMiB, ...changes });

  /** Leaves the VM running as `hold` was asked, if there was room. */
  async function apply(vm, decision, changes = {}) {
    if (decision.outcome !== 'DECIDED') return decision;
    const [{ nodeId, fromNodeId, disks, reservation }] = decision.placements;
    const { cpuCores = vm.cpuCores, memoryMiB = vm.memoryMiB } = changes;
    await stop(vm);
    if (nodeId !== fromNodeId) await on(vm, 'POST', '/migrate', { target: nodeId });
    Object.assign(vm, { nodeId, cpuCores, memoryMiB });
    await on(vm, 'PUT', '/config', { cores: cpuCores, memory: memoryMiB });
    if (changes.disks) await growDisks(vm, disks);
    await on(vm, 'POST', '/status/start');
    await berth.confirm({ id: reservation.id, workloadId: vm.id });
    return decision;
  }

  return {
    berth,
    ask,
    create,
    hold,
    apply,
    stop,
    change: async (vm, changes = {}) => apply(vm, await hold(vm, changes), changes),
    forget: ({ clusterId, id, name }) => berth.forget({ clusterId, workloadId: id, name }),
    /** In Proxmox alone. */
    async destroy(vm) {
      await stop(vm);
      await on(vm, 'DELETE');
    },
  };
}
