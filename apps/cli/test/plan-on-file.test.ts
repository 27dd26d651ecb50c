import { existsSync } from 'node:fs';
import { afterAll, describe, expect, test } from 'vitest';
import { Workspace } from './berth.js';
import { loadedNode, skewed } from './skewed.js';

const workspace = new Workspace({ 'cluster.json': skewed });
afterAll(() => workspace.remove());

const REBALANCE = 'rebalance --inventory cluster.json';
const EVACUATE = 'evacuate a --inventory cluster.json';

describe.concurrent('plans on a file', () => {
  test('a rebalance says which load falls, at what cost, and what each step is for', async () => {
    const { stdout } = await workspace.run(REBALANCE);
    expect(stdout).toMatch(
      /^a's CPU goes from 80% to 40%, for 2 moves and 32 GiB\. No plan .* 40%/,
    );
    expect(stdout).toContain(
      "1. It relieves a's CPU. a's CPU goes from 80% to 60%, and b's from 0%",
    );
  });

  test('bruteforce prints the imbalance, the bars, the moves and what it passed over', async () => {
    const { code, stdout, stderr } = await workspace.run(`${REBALANCE} --strategy bruteforce`);
    expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
    expect(stdout).toMatch(/^2 migrations: /);
    expect(stdout).toMatch(/^Blended +1\.00 +0\.00\nCPU +1\.00 +0\.00\nMemory +1\.00 +0\.00$/m);
    expect(stdout).toContain(
      'a     ########..  80%  ####......  40%  ########..  80%  ####......  40%',
    );
    expect(stdout).toMatch(/^1 +web-1 +web-1 +a +b +0\.500 +16 GiB +-$/m);
    expect(stdout).toMatch(/^LOCAL_DISKS +1 +db /m);
    expect(stdout).toContain('add --allow-local-disks and --allow-container-restarts');
    expect(existsSync(workspace.dataDir)).toBe(false);
  });

  test('a table has pve2 before pve10, and the JSON keeps the order of ids', async () => {
    const nodes = ['pve10', 'pve2', 'pve1'].map((id) => ({ id, cpuCores: 8, memoryMiB: 8192 }));
    const pinned = { nodeId: 'pve1', cpuCores: 1, memoryMiB: 1, pinned: true };
    const workloads = ['1000', '999'].map((id) => ({ id, ...pinned }));
    workspace.write('counted.json', { nodes, workloads });
    const rebalance = 'rebalance --inventory counted.json';
    expect((await workspace.run(rebalance)).stdout).toMatch(/^pve1 .*\npve2 .*\npve10 /m);
    const inJson = (await workspace.json(rebalance)).nodes.map(({ nodeId }) => nodeId);
    expect(inJson).toEqual(['pve1', 'pve10', 'pve2']);
    const { stdout } = await workspace.run('evacuate pve1 --inventory counted.json');
    expect(stdout).toMatch(/^Stranded .*\n999 .*\n1000 /m);
  });

  test('balance-storage shows the storages and the moves, and blames its own flags', async () => {
    const nodes = [{ id: 'a', cpuCores: 8, memoryMiB: 8192 }];
    const storages = ['ceph', 'nfs'].map((id) => ({ id, totalGiB: 100 }));
    const disks = [
      { storage: 'ceph', sizeGiB: 75 },
      { storage: 'ceph', sizeGiB: 15 },
    ];
    workspace.write('full.json', {
      nodes,
      storages,
      workloads: [{ id: 'db', nodeId: 'a', cpuCores: 1, memoryMiB: 1, disks }],
    });
    const { code, stdout } = await workspace.run('balance-storage --inventory full.json');
    expect(code).toBe(0);
    expect(stdout).toMatch(/^ceph +a +100 GiB +#+\.+ +90% +#+\.+ +75% +80%$/m);
    expect(stdout).toMatch(/^db +db +a +disk-1 +ceph +nfs +15 GiB$/m);
    const { stderr } = await workspace.run('balance-storage --inventory full.json --to nsf');
    expect(stderr).toContain('--to: the cluster has no storage "nsf"');
  });

  test('nothing to do is a success', async () => {
    const { code, stdout } = await workspace.run(`${REBALANCE} --max-migrations 1 --margin 0.6`);
    expect(code).toBe(0);
    expect(stdout).toContain('gains 50.0%, which is below the margin of 60.0%');
  });

  test('a partial evacuation exits with 2 and names what is stranded', async () => {
    const { code, stdout } = await workspace.run(`${EVACUATE} --allow-container-restarts`);
    expect(code).toBe(2);
    expect(stdout).toMatch(/^Stranded .*\ndb +a +LOCAL_DISKS .*\n\n/m);
  });

  test('with local disks allowed too, the node is emptied at the cost of a copy', async () => {
    const { code, stdout } = await workspace.run(
      `${EVACUATE} --allow-container-restarts --allow-local-disks`,
    );
    expect(code).toBe(0);
    expect(stdout).toMatch(/^\d +db +db +a +b .* 20 GiB$/m);
  });

  test('a large cluster shows the changed and the busiest nodes, and no escapes', async () => {
    const others = Array.from({ length: 30 }, (_, n) => loadedNode(`n${n}`, 0.3 + n / 100));
    const workloads = [{ ...skewed.workloads[0], lock: 'back\u001b[2Jup' }, skewed.workloads[1]];
    workspace.write('large.json', { nodes: [...skewed.nodes, ...others], workloads });
    const { stdout } = await workspace.run('rebalance --inventory large.json');
    const shown = [...stdout.matchAll(/^(\S+) +[#.]{10} /gm)].map(([, id]) => id);
    expect(shown).toEqual(['a', 'b', ...others.slice(20).map(({ id }) => id)]);
    expect(stdout).toContain('and 20 more nodes');
    expect(stdout).toContain('is locked (backup)');
  });

  test.each([
    [`${REBALANCE} --threshold 30`, /--threshold.*from 0 to 1/],
    [`${REBALANCE} --strategy weighted-score`, /--strategy: .*does not plan migrations/],
    [`${REBALANCE} --execute`, /--inventory.*cannot be used with.*--execute/],
    ['evacuate z --inventory cluster.json', /NODE: .*"z"/],
  ])('%s gets one line that names the fault', async (command, message) => {
    const { code, stdout, stderr } = await workspace.run(command);
    expect({ code, stdout }).toEqual({ code: 1, stdout: '' });
    expect(stderr.trim().split('\n')).toEqual([expect.stringMatching(message)]);
  });
});
