import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { maintenanceAcl, startTestServer } from '@berth/connector-proxmox/test-server';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { runsLongTests } from '../../../tests/support/long.js';
import { Workspace } from './berth.js';

const sized = { cpuCores: 2, memoryMiB: 4096 };
const workspace = new Workspace({
  'cluster.json': {
    nodes: ['a', 'b', 'c'].map((id) => ({ id, cpuCores: 16, memoryMiB: 32_768 })),
    workloads: [
      { id: 'web', nodeId: 'a', ...sized },
      { id: 'gpu', nodeId: 'b', ...sized, pinned: true },
    ],
  },
  'serviced.log': '',
});
afterAll(() => workspace.remove());

test('a preview on a file says what blocks a node', async () => {
  const { code, stdout } = await workspace.run('maintain --inventory cluster.json');
  expect(code).toBe(2);
  expect(stdout).toMatch(/^2 of 3 nodes can be emptied and serviced/);
  expect(stdout).toMatch(/b +PINNED +gpu is pinned/);
});

test.runIf(runsLongTests)(
  'one command services each Proxmox node once, although it is killed and given again',
  async () => {
    const cluster = {
      name: 'test',
      nodes: ['a', 'b', 'c'].map((name) => ({
        name,
        cpuCores: 16,
        memoryMiB: 32_768,
        rebootMs: 300,
      })),
      guests: [
        { vmid: 100, name: 'web', node: 'b', ...sized },
        { vmid: 101, name: 'gpu', node: 'a', ...sized, config: { hostpci0: '0000:01:00' } },
      ],
      storages: [],
    };
    const proxmox = await startTestServer({ cluster, acl: maintenanceAcl(), migrationMs: 20 });
    onTestFinished(() => proxmox.close());
    const options = { urls: [proxmox.url], token: proxmox.token };
    workspace.write('berth.json', { clusters: [{ id: 'pve', connector: 'proxmox', options }] });
    const server = await workspace.serve('--config berth.json');

    // The command waits for the test, which stands in for the node that it would reboot.
    const script =
      'echo "$BERTH_NODE" >> serviced.log; until [ -e "$BERTH_NODE.done" ] || [ ! -e serviced.log ]; do sleep 0.1; done';
    const command = [
      ...'maintain a b --cluster pve --reboot --may-shut-down gpu --run'.split(' '),
      script,
    ];
    const start = () => workspace.start(command, { BERTH_URL: server.url });
    const serviced = () => readFileSync(join(workspace.folder, 'serviced.log'), 'utf8');
    const eventually = (read) => expect.poll(read, { timeout: 50_000, interval: 100 });
    const finish = (node) => {
      proxmox.reboot(node);
      workspace.write(`${node}.done`, '');
    };

    const first = start();
    await eventually(serviced).toBe('a\n');
    first.child.kill('SIGKILL');
    const second = start();
    await eventually(() => second.output.stdout).toContain('has begun on a, and has not reported');
    finish('a');
    await eventually(serviced).toBe('a\nb\n');
    finish('b');

    const { code, stdout } = await second.ended;
    expect([code, serviced()]).toEqual([0, 'a\nb\n']);
    expect(stdout).toMatch(/b +SUCCEEDED +Serviced. b is back, and uncordoned./);
    expect(proxmox.reboots).toMatchObject([
      { node: 'a', vmids: [101], runningVmids: [], othersDown: [] },
      { node: 'b', vmids: [], othersDown: [] },
    ]);
    expect(cluster.guests[1]).toMatchObject({ status: 'running' });
  },
);
