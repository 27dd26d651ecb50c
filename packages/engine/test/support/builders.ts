export const GiB = 1024;

/** A ready node of 16 cores and 64 GiB. */
export const node = (id, fields = {}) => ({ id, cpuCores: 16, memoryMiB: 64 * GiB, ...fields });

/** Such a node, with this much memory left. */
export const nodeWithFree = (id, freeGiB, fields = {}) =>
  node(id, { usedMemoryMiB: (64 - freeGiB) * GiB, ...fields });

/** A workload to place, of 2 cores and 4 GiB. */
export const vm = (name, fields = {}) => ({ name, cpuCores: 2, memoryMiB: 4 * GiB, ...fields });

export const vmOf = (name, memoryGiB, fields = {}) =>
  vm(name, { memoryMiB: memoryGiB * GiB, ...fields });

export const vms = (count, fields = {}) =>
  Array.from({ length: count }, (_, position) => vm(`vm${position}`, fields));

/** A running workload of 2 cores and 4 GiB. */
export const guest = (id, nodeId, fields = {}) => ({
  id,
  nodeId,
  cpuCores: 2,
  memoryMiB: 4 * GiB,
  ...fields,
});

export const local = (id, nodeId, totalGiB, fields = {}) => ({
  id,
  nodeIds: [nodeId],
  totalGiB,
  ...fields,
});

export const shared = (id, totalGiB, fields = {}) => ({ id, shared: true, totalGiB, ...fields });

export const disks = (...sizes) => ({ disks: sizes.map((sizeGiB) => ({ sizeGiB })) });

export const apart = (group, fields = {}) => ({ group, mode: 'apart', ...fields });
export const together = (group, fields = {}) => ({ group, mode: 'together', ...fields });
export const rules = (...affinity) => ({ affinity });
export const SOFT = { strict: false };
export const BY_ZONE = { scope: 'zone' };
