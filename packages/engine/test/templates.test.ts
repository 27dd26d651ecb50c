import { describe, expect, it } from 'vitest';
import { disks, local, node, nodeWithFree, shared, vm } from './support/builders.js';
import { cluster } from './support/cluster.js';

/** b is the better node. */
const nodes = [nodeWithFree('a', 8), node('b')];
const lvm = [local('lvm', 'a', 100), local('lvm', 'b', 100)];
const clone = async (inventory, fields = {}) =>
  (await cluster({ nodes, ...inventory }).place(vm('new', { template: 'debian', ...fields })))
    .placements[0];

describe('a template', () => {
  it.each([{ id: 'debian' }, { id: '9000', name: 'debian' }])(
    '%j keeps the workload to the nodes that reach it',
    async (template) => {
      expect(await clone({ templates: [{ ...template, nodeIds: ['a'] }] })).toMatchObject({
        nodeId: 'a',
        templateId: template.id,
        templateNodeId: 'a',
      });
    },
  );

  it('that does not exist is named as missing', async () => {
    const { rejections } = await cluster({ nodes }).place(vm('new', { template: 'debain' }));
    expect(rejections).toMatchObject([{ code: 'TEMPLATE_UNREACHABLE', count: 2 }]);
    expect(rejections[0].message).toContain('"debain", as the cluster has none by that id or name');
  });

  it('is found by id before name', async () => {
    const templates = [
      { id: '1', name: 'debian' },
      { id: 'debian', nodeIds: ['a'] },
    ];
    expect(await clone({ templates })).toMatchObject({ nodeId: 'a', templateId: 'debian' });
  });

  it('on another node needs the first disk on shared storage', async () => {
    const templates = [{ id: 'debian', sourceNodeId: 'a' }];
    expect(await clone({ templates, storages: lvm }, disks(10))).toMatchObject({ nodeId: 'a' });
    const storages = [...lvm, shared('nfs', 100, { usedGiB: 50 })];
    expect(await clone({ templates, storages }, disks(10, 20))).toMatchObject({
      nodeId: 'b',
      templateNodeId: 'a',
      disks: [{ storageId: 'nfs' }, { storageId: 'lvm' }],
    });
  });

  it.each([
    ['its own', { sourceNodeId: 'b' }],
    ['one that no node owns', {}],
  ])('a node clones %s before another node’s, and the lowest id of those', async (_, fields) => {
    const templates = [
      { id: '1', name: 'debian', sourceNodeId: 'a' },
      { id: '2', name: 'debian', ...fields },
      { id: '3', name: 'debian', ...fields },
    ];
    expect(await clone({ templates, storages: lvm }, disks(10))).toMatchObject({
      nodeId: 'b',
      templateId: '2',
      templateNodeId: 'b',
    });
  });
});
