import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { graphql, Workspace } from './berth.js';
import { pools } from './pools.js';
import { skewed } from './skewed.js';

const workspace = new Workspace({ 'cluster.json': skewed, 'pools.json': pools });
let server;
beforeAll(async () => {
  server = await workspace.serve();
});
afterAll(() => workspace.remove());

const run = (command) => workspace.run(command, { BERTH_URL: server.url });
const json = (command) => workspace.json(command, { BERTH_URL: server.url });

function push(id, inventory = skewed) {
  const mutation = `mutation ($inventory: JSON!) { putInventory(clusterId: "${id}", inventory: $inventory) { id } }`;
  return graphql(server, mutation, { inventory });
}

async function firstNodeStatus(id) {
  const { cluster } = await graphql(server, `{ cluster(id: "${id}") { nodes { status } } }`);
  return cluster.nodes[0].status;
}

describe.concurrent('plans on a server', () => {
  test('a plan equals that on the same file, and is only stored', async () => {
    await push('same');
    const flags = '--option minGain=0.01 --usage allocated --threshold 1 --spread 0.1';
    const onFile = await json(`rebalance --inventory cluster.json ${flags}`);
    expect(onFile).toMatchObject({ outcome: 'DECIDED', options: { minGain: 0.01 } });
    expect(await json(`rebalance --cluster same ${flags}`)).toEqual({
      ...onFile,
      id: expect.any(String),
      clusterId: 'same',
      migrations: onFile.migrations.map((migration) => ({
        ...migration,
        id: expect.any(String),
        history: [expect.objectContaining({ status: 'PLANNED' })],
      })),
    });
  });

  test('a partial evacuation needs --allow-partial, is left to its client, and can be cancelled', async () => {
    await push('pushed');
    const command = 'evacuate a --cluster pushed --idempotency-key repair --execute';
    const refused = await run(command);
    expect(refused.code).toBe(2);
    const [, id] = /berth execute (\S+) --allow-partial/.exec(refused.stderr);
    expect((await run(`execute ${id}`)).stderr).toContain('Not executed');
    expect(await firstNodeStatus('pushed')).toBe('READY');

    const allowed = await run(`${command} --allow-partial --json`);
    expect(allowed.code).toBe(2);
    const awaiting = { status: 'AWAITING_CLIENT' };
    expect(JSON.parse(allowed.stdout)).toMatchObject({ id, migrations: [awaiting, awaiting] });
    expect(allowed.stderr).toContain('client carries out the rest');
    expect(await firstNodeStatus('pushed')).toBe('CORDONED');

    const cancelled = await run(`cancel ${id}`);
    expect(cancelled).toMatchObject({ code: 0, stdout: expect.stringContaining('2 cancelled') });
    expect((await run(`execute ${id}`)).code).toBe(1);
  });

  test('an evacuation whose moves succeeded says that a guest came meanwhile, and exits with 2', async () => {
    const guest = (id, nodeId) => ({ id, nodeId, cpuCores: 1, memoryMiB: 1024 });
    const nodes = ['a', 'b'].map((id) => ({ id, cpuCores: 8, memoryMiB: 16_384 }));
    await push('late', { nodes, workloads: [guest('known', 'a')] });
    const { id, migrations } = await json('evacuate a --cluster late --execute');
    await push('late', { nodes, workloads: [guest('known', 'b'), guest('newcomer', 'a')] });
    const said = /a is not empty\..*\nnewcomer on a: It came after the plan was made/;
    expect((await run(`report ${migrations[0].id} succeeded`)).stdout).toMatch(said);
    expect(await run(`execute ${id}`)).toMatchObject({
      code: 2,
      stdout: expect.stringMatching(said),
    });
  });

  test.each([
    ['scale-in', 'removals'],
    ['scale-out', 'orders'],
  ])('%s gives the same JSON as on a file', async (command, actions) => {
    await push(command, pools);
    const onFile = await json(`${command} --inventory pools.json`);
    expect(onFile[actions]).toHaveLength(1);
    expect(await json(`${command} --cluster ${command}`)).toEqual({
      ...onFile,
      id: expect.any(String),
      clusterId: command,
      [actions]: [{ ...onFile[actions][0], id: expect.any(String), history: [expect.anything()] }],
    });
  });

  test('a consolidation is as on a file, and orders its node before any is drained', async () => {
    const flavors = [
      { id: 'dear', cpuCores: 4, memoryMiB: 8192, price: 1 },
      { id: 'cheap', cpuCores: 4, memoryMiB: 8192, price: 0.25 },
    ];
    const dear = {
      nodes: pools.nodes.map((node) => ({ ...node, flavorId: 'dear' })),
      workloads: pools.workloads,
      pools: [{ id: 'web', flavors }],
    };
    workspace.write('dear.json', dear);
    await push('dear', dear);
    const [onFile, stored] = await Promise.all([
      json('consolidate --inventory dear.json'),
      json('consolidate --cluster dear'),
    ]);
    const ids = { id: expect.any(String), after: expect.any(Array), history: [expect.anything()] };
    const asStored = (steps) => steps.map((step) => ({ ...step, ...ids }));
    expect(onFile.saving).toBe(1.75);
    expect(stored).toEqual({
      ...onFile,
      id: expect.any(String),
      clusterId: 'dear',
      orders: asStored(onFile.orders),
      removals: asStored(onFile.removals),
    });

    const { stdout } = await run(`execute ${stored.id}`);
    expect(stdout).toMatch(/adds the new nodes.*\n +1 × cheap of pool web\n +berth report /);
    const [explained, listed] = await Promise.all([
      run(`explain ${stored.id}`),
      run('history --kind consolidate'),
    ]);
    expect(explained.stdout).toMatch(/A month +1,460.00 +182.50 +1,277.50/);
    expect(listed.stdout).toContain(stored.id);
  });

  test('a pushed node is never called safe to terminate', async () => {
    await push('shrinking', pools);
    const { code, stdout } = await run('scale-in --cluster shrinking --execute');
    expect(code).toBe(0);
    expect(stdout).toContain('Drain and terminate each');
    expect(stdout).not.toContain('safe');
  });

  test('a reported shortage falls back and cools down, and cancel reaches the fallback', async () => {
    await push('growing', pools);
    const { stdout } = await run('scale-out --cluster growing --execute');
    const [, id] = /Stored as decision (\S+)\./.exec(stdout);
    const [, orderId] = /berth report (\S+) succeeded/.exec(stdout);

    const reported = await run(`report ${orderId} out-of-capacity --delivered 0 --reason quota`);
    expect(reported.code).toBe(0);
    expect(reported.stdout).toMatch(/FAILED +1 × large of pool web: quota\n +falling back /);
    expect(reported.stdout).toMatch(/2 × small of pool web\n +berth report /);
    expect(await json(`cancel ${id}`)).toMatchObject({
      fallbacks: [{ orders: [{ flavorId: 'small', status: 'CANCELLED' }] }],
    });

    expect(await json('cooldowns clear --cluster growing --flavor small')).toEqual([]);
    expect((await run('cooldowns')).stdout).toMatch(
      /^growing +flavor large of pool web .* quota$/m,
    );
    expect(await json('cooldowns clear --cluster growing')).toMatchObject([{ flavorId: 'large' }]);
  });

  test.sequential('pause and resume', async () => {
    await push('paused');
    expect((await run('pause --cluster paused --reason upgrade')).stdout).toMatch(
      /^Cluster .*\npaused +yes +upgrade\n$/,
    );
    expect(await json('resume')).toContainEqual({ id: 'paused', paused: false, pauseReason: null });
  });

  test.sequential(
    'resume asks which cluster when they are paused for different reasons',
    async () => {
      for (const id of ['fra10', 'fra2']) {
        await push(id);
        await graphql(
          server,
          `mutation { pauseAutomation(clusterId: "${id}", reason: "work on ${id}") { id } }`,
        );
      }
      const { code, stderr } = await run('resume');
      expect(code).toBe(1);
      expect(stderr).toMatch(/different reasons.*\nCluster.*\nfra2 +yes.*\nfra10 +yes/);
      expect((await json('resume --all')).filter(({ paused }) => paused)).toEqual([]);
    },
  );
});
