import { GiB, node, vm } from './builders.js';

const SIZE = { cpuCores: 4, memoryMiB: 16 * GiB };

/** Of 4 cores and 16 GiB. */
export const flavor = (id, fields = {}) => ({ id, ...SIZE, ...fields });
export const poolOf = (...flavors) => [{ id: 'p', flavors }];
/** A node of flavor `f`. */
export const fresh = (id, fields = {}) =>
  node(id, { ...SIZE, poolId: 'p', flavorId: 'f', ...fields });

export const pod = (name, cpuCores, fields = {}) =>
  vm(name, { cpuCores, memoryMiB: GiB, ...fields });
/** Each needs a node of its own. */
export const pods = (count, fields = {}) =>
  Array.from({ length: count }, (_, at) => pod(`pod${at}`, 3, fields));
export const bound = (one, nodeId) => ({ ...one, id: one.name, nodeId });
