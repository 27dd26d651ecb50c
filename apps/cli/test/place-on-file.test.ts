import { existsSync } from 'node:fs';
import { afterAll, describe, expect, test } from 'vitest';
import { Workspace } from './berth.js';
import { inventory, SMALL_VM } from './inventory.js';

const workspace = new Workspace({ 'cluster.json': inventory });
afterAll(() => workspace.remove());

const ON_FILE = 'place --inventory cluster.json';
const PLACE = `${ON_FILE} ${SMALL_VM}`;

const plugin = (body) => `export default { name: 'mine', version: '1.0.0', sdk: '*',
  strategies: [{ name: 'mine', place(view, { candidates }) { ${body} } }] };`;

describe.concurrent('place on a file', () => {
  test('prints the ranking, the storage and the rejections, and keeps no data', async () => {
    const { code, stdout, stderr } = await workspace.run(PLACE);
    expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
    expect(stdout).toMatch(/^1 +b +0\.50000 +0\.28000 \(0\.700\).*\n2 +a +0\.42000/m);
    expect(stdout).toMatch(/^Storage +20 GiB on local$/m);
    expect(stdout).toMatch(/CORDONED +1 +c /);
    expect(stdout).toContain('Would place "new-vm" on b');
    expect(existsSync(workspace.dataDir)).toBe(false);
  });

  test('--json has every candidate, unless --top limits them', async () => {
    const nodes = Array.from({ length: 30 }, (_, n) => ({ id: n, cpuCores: 8, memoryMiB: 8192 }));
    workspace.write('wide.json', { nodes });
    const command = `place --inventory wide.json ${SMALL_VM}`;
    expect((await workspace.json(command)).placements[0].candidates).toHaveLength(30);
    expect((await workspace.json(`${command} --top 2`)).placements[0].candidates).toHaveLength(2);
    expect((await workspace.run(command)).stdout).toContain('and 10 more; --top 30 shows all');
  });

  test('reads what pvesh prints', async () => {
    const node = (name, cpu) => ({
      id: `node/${name}`,
      type: 'node',
      node: name,
      status: 'online',
      cpu,
      maxcpu: 8,
      mem: 2 ** 34,
      maxmem: 2 ** 35,
    });
    workspace.write('resources.json', { data: [node('pve1', 0.5), node('pve2', 0.1)] });
    const { placements } = await workspace.json(
      'place --inventory resources.json --cpu 1 --memory 1G',
    );
    expect(placements[0]).toMatchObject({ nodeId: 'pve2', score: expect.closeTo(0.7) });
  });

  test('a template, a named storage and options reach the engine', async () => {
    const flags = '--template debian --disk 5G@fast --option cpuWeight=0 --option storageWeight=0';
    const { placements } = await workspace.json(`${PLACE} ${flags}`);
    const disks = [{ storageId: 'local' }, { sizeGiB: 5, storageId: 'fast' }];
    expect(placements).toMatchObject([{ nodeId: 'a', score: 0.5, templateId: 'debian', disks }]);
  });

  test('a selector and an extra resource each turn a node away', async () => {
    const { rejections } = await workspace.json(`${PLACE} --selector rack=r1 --extra gpu=2`);
    const messages = rejections.map(({ message }) => message).join('\n');
    expect(messages).toMatch(/^a .*gpu/m);
    expect(messages).toMatch(/^b .*rack/m);
  });

  test('a batch spreads, one row a workload', async () => {
    const { stdout } = await workspace.run(`${PLACE} --count 2 --name web`);
    expect(stdout).toMatch(/^web-1 +b .*\nweb-2 +a /m);
  });

  test('no fit exits with 2 and names the nearest miss', async () => {
    const { code, stdout } = await workspace.run(`${ON_FILE} --cpu 2 --memory 52GiB`);
    expect(code).toBe(2);
    expect(stdout).toContain('Nearest miss: a would fit with 2 GiB more memory');
  });

  test('--kind decides which storages will do', async () => {
    const { code, stdout } = await workspace.run(`${PLACE} --disk 5G@fast --kind Container --json`);
    expect(code).toBe(2);
    expect(JSON.parse(stdout)).toMatchObject({ outcome: 'NO_FIT', placements: [] });
  });

  test("uses the configuration's plugins and policy, and needs none of its credentials", async () => {
    workspace.write('first.mjs', plugin('return { scores: [1, 0], terms: [] };'));
    workspace.write('first.json', {
      plugins: ['./first.mjs'],
      defaultPolicy: { place: { strategy: 'mine' } },
      clusters: [{ id: 'x', connector: 'proxmox', options: { token: '${BERTH_UNSET}' } }],
    });
    const decision = await workspace.json(`${PLACE} --config first.json`);
    expect(decision).toMatchObject({ strategy: 'mine', placements: [{ nodeId: 'a' }] });
  });

  test('a strategy that fails is an error', async () => {
    workspace.write('broken.mjs', plugin('throw new Error("out of order");'));
    workspace.write('broken.json', { plugins: ['./broken.mjs'] });
    const result = await workspace.run(`${PLACE} --config broken.json --strategy mine`);
    expect(result).toEqual({ code: 1, stdout: '', stderr: expect.stringMatching(/out of order/) });
  });

  test.each([
    [`${ON_FILE} --cpu 2 --memory 4`, /--memory.*could be MiB or GiB/],
    [`${ON_FILE} --cpu 9999999999999999 --memory 4G --count 9`, /--cpu: must be at most/],
    [`${PLACE} --strategy best`, /--strategy: there is no strategy "best"; use one of/],
    [`${PLACE} --option cpu=1`, /--option cpu: is not a known key; use cpuWeight/],
    [`${PLACE} --ttl 5m`, /--inventory.*cannot be used with.*--ttl/],
    [`place ${SMALL_VM}`, /--inventory FILE.*--cluster ID/],
    [`place --inventory missing.yaml ${SMALL_VM}`, /Cannot read missing\.yaml/],
  ])('%s gets one line that names the fault', async (command, message) => {
    const { code, stdout, stderr } = await workspace.run(command);
    expect({ code, stdout }).toEqual({ code: 1, stdout: '' });
    expect(stderr.trim().split('\n')).toEqual([expect.stringMatching(message)]);
  });

  test("a fault in the file's workloads is not blamed on a flag", async () => {
    const workloads = [{ id: '1', nodeId: 'a', cpuCores: -1, memoryMiB: -1 }];
    workspace.write('negative.json', { ...inventory, workloads });
    const { stderr } = await workspace.run(`place --inventory negative.json ${SMALL_VM}`);
    expect(stderr).toMatch(/negative\.json: workloads\[0\]\.cpuCores.*\nworkloads\[0\]\.memoryMiB/);
  });

  test('terminal escapes in a file are dropped from text, and escaped in JSON', async () => {
    const statusReason = 'fan\u001b[2J \u009b31mbroken\u202e';
    const nodes = [{ ...inventory.nodes[2], statusReason }];
    workspace.write('escapes.json', { nodes });
    const command = `place --inventory escapes.json ${SMALL_VM}`;
    const text = (await workspace.run(command)).stdout;
    const json = (await workspace.run(`${command} --json`)).stdout;
    expect(text).toContain('fan broken');
    expect(text + json).toMatch(/^[ -~\n]*$/);
    expect(JSON.parse(json).rejections[0].message).toContain(statusReason);
  });
});
