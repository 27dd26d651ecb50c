// Resizes, starts and deletes on a test cluster, as a server would.
import { parseInput, parseInventory } from '@berth/sdk';
import * as engine from '../../src/index.js';
import { vmOf } from './builders.js';
import { place, pluginsOf } from './cluster.js';

/** The whole size that an existing workload is to have. */
export const sizeOf = (id, memoryGiB, fields = {}) =>
  vmOf(`vm-${id}`, memoryGiB, { existingId: id, ...fields });

/** Places and holds. The answer also has the reservations' `ids`, and the first as `id`. */
export async function ask(c, wanted, { tenant = null } = {}) {
  const request = { clusterId: 'c', workloads: [wanted].flat() };
  const { workloads } = parseInput(engine.placeInputSchema, request);
  const { answer } = await place(c.context(tenant), pluginsOf(), workloads);
  const ids = answer.placements.map(({ nodeId, disks, existing }, at) => {
    const id = `r${c.reservations.size + 1}`;
    const what = { id, decisionId: 'd', workload: workloads[at], nodeId, disks, existing };
    c.record([engine.hold(c.context(tenant), what)]);
    return id;
  });
  const codes = answer.rejections.map(({ code }) => code);
  return { ...answer, ids, id: ids[0], codes, nodeId: answer.placements[0]?.nodeId };
}

export async function askAndConfirm(c, wanted, options?) {
  const { id } = await ask(c, wanted, options);
  c.confirm(id, wanted.existingId);
  return id;
}

/** A new snapshot with these workloads, which the engine may compare with the last. */
export function replace(c, workloads, seconds = 1) {
  const { index: previous, ledger } = c.state;
  c.now += seconds * 1000;
  c.inventory = { ...c.inventory, workloads };
  const index = new engine.SnapshotIndex(parseInventory(c.inventory));
  c.state = new engine.ClusterState(index, c.now, ledger);
  return c.record(engine.observeSnapshot(c.context(), previous));
}

export const forget = (c, workloadId) =>
  c.record(engine.forget(c.context(), workloadId, 'Deleted'));

export const configure = (c, nodeId, settings = {}) =>
  c.record(engine.configureNode(c.context(), nodeId, { labels: {}, taints: [], ...settings }));

export const heldGiB = (c, nodeId = 'a') => c.reservedMiB(nodeId) / 1024;

export const heldDiskGiB = (c) =>
  c.state.snapshot.storages.map((_, at) => c.state.load.storageUsedGiB.charged(at));
