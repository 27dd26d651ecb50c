import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { graphql, Workspace } from './berth.js';
import { skewed } from './skewed.js';

const workspace = new Workspace({ 'cluster.json': skewed });
let server;
beforeAll(async () => {
  server = await workspace.serve('--demo');
});
afterAll(() => workspace.remove());

const run = (command) => workspace.run(command, { BERTH_URL: server.url });
const json = (command) => workspace.json(command, { BERTH_URL: server.url });

function push(id) {
  const mutation = `mutation ($inventory: JSON!) { putInventory(clusterId: "${id}", inventory: $inventory) { id } }`;
  return graphql(server, mutation, { inventory: skewed });
}

async function firstNodeStatus(id) {
  const { cluster } = await graphql(server, `{ cluster(id: "${id}") { nodes { status } } }`);
  return cluster.nodes[0].status;
}

describe.concurrent('plans on a server', () => {
  test('an executed rebalance of the demo is followed to its end', async () => {
    const { code, stdout, stderr } = await run(
      'rebalance --cluster demo --max-migrations 2 --execute',
    );
    expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
    const [, workloadId] = /^1 +(\d+) /m.exec(stdout);
    const lines = stdout.matchAll(new RegExp(`Z +(\\w+) +${workloadId} .* pve1 -> `, 'g'));
    expect([...lines].map(([, status]) => status)).toEqual(['QUEUED', 'RUNNING', 'SUCCEEDED']);
    expect(stdout).toMatch(/\n2 migrations: 2 succeeded\.\n$/);
  });

  test('a plan equals that on the same file, and is only stored', async () => {
    await push('same');
    const flags = '--option cpuWeight=3 --usage allocated --threshold 1 --spread 0.1';
    const onFile = await json(`rebalance --inventory cluster.json ${flags}`);
    expect(onFile).toMatchObject({ outcome: 'DECIDED', options: { cpuWeight: 3 } });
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

  test('pause and resume', async () => {
    await push('paused');
    expect((await run('pause --cluster paused --reason upgrade')).stdout).toMatch(
      /^Cluster .*\npaused +yes +upgrade\n$/,
    );
    expect(await json('resume')).toContainEqual({ id: 'paused', paused: false, pauseReason: null });
  });
});
