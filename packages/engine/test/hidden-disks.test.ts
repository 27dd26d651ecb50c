// Disks that the snapshot does not place on a storage.
import { expect, it } from 'vitest';
import { disks, guest, local, node, shared } from './support/builders.js';
import { cluster } from './support/cluster.js';
import { evacuate, routesOf, strandedOf } from './support/moves.js';
import { keptBy, scaling } from './support/scaling.js';

const nodes = [node('a'), node('b'), node('c')];
const storages = [local('lvm', 'a', 1000), local('lvm', 'b', 5), local('lvm', 'c', 450)];
const COPYING = { migration: { localDisks: true } };

it('are those that Berth placed, when the backend lists none', async () => {
  const c = scaling({ nodes, storages });
  await c.settle('db', disks(500));
  expect(keptBy(await c.scaleIn(3)).LOCAL_DISKS).toEqual(['a']);
  expect(strandedOf(await evacuate(c))).toEqual(['db LOCAL_DISKS']);

  const copying = cluster({ nodes, storages }, COPYING);
  await copying.settle('db', disks(500));
  expect(strandedOf(await evacuate(copying))).toEqual(['db NO_HOME']);
});

it.each([undefined, 'unlisted'])('keep a workload in place when on %s', async (storage) => {
  const workloads = [guest('db', 'a', { disks: [{ sizeGiB: 400, storage }] })];
  const c = cluster({ nodes, storages, workloads });
  expect(strandedOf(await evacuate(c))).toEqual(['db LOCAL_DISKS']);
});

it('need room on the target, unless their node has only shared storage', async () => {
  const workloads = [guest('db', 'a', disks(400))];
  const copied = await evacuate(cluster({ nodes, storages, workloads }, COPYING));
  expect(copied.migrations).toMatchObject([{ toNodeId: 'c', diskGiB: 400 }]);
  const onShared = cluster({ nodes, storages: [shared('nfs', 1000)], workloads });
  expect(routesOf(await evacuate(onShared))).toEqual(['db>b']);
});
