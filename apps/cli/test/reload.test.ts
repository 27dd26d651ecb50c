import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { graphql, Workspace } from './berth.js';

const token = 'a-token-for-reloading';
const cluster = (id, policy = {}) => ({
  id,
  connector: 'inventory',
  options: { file: 'cluster.json' },
  policy,
});
const PLACE = `query ($id: ID!) { preview(input: { clusterId: $id, workloads: [{ name: "x", cpuCores: 1, memoryMiB: 4096 }] }) { outcome } }`;

test('SIGHUP takes on a changed file and refuses a bad one, also after the private Postgres has died', async () => {
  const workspace = new Workspace({
    'cluster.json': { nodes: [{ id: 'a', cpuCores: 4, memoryMiB: 8192 }] },
    'berth.yaml': { clusters: [cluster('kept'), cluster('removed')] },
  });
  onTestFinished(() => workspace.remove());
  const { child, output, stop } = workspace.start('serve --port 0', { BERTH_ADMIN_TOKEN: token });
  const eventually = (read) => expect.poll(read, { timeout: 50_000 });
  await eventually(() => output.stdout).toMatch('/graphql');
  const server = { url: /GraphQL +(\S+)\/graphql/.exec(output.stdout)[1], token };

  const reload = async (content, expected) => {
    const from = output.stderr.length;
    if (content) workspace.write('berth.yaml', content);
    else rmSync(join(workspace.folder, 'berth.yaml'));
    child.kill('SIGHUP');
    await eventually(() => output.stderr.slice(from)).toMatch(expected);
  };
  const outcomeOn = (id) =>
    graphql(server, PLACE, { id }).then(
      ({ preview }) => preview.outcome,
      ({ message }) => message,
    );
  const clusterIds = async () =>
    (await graphql(server, '{ clusters { id } }')).clusters.map(({ id }) => id);
  const storyOf = async (id) => {
    const query = `{ events(filter: { clusterId: "${id}" }, oldestFirst: true) { nodes { summary } } }`;
    return (await graphql(server, query)).events.nodes.map(({ summary }) => summary);
  };
  expect([await outcomeOn('kept'), await outcomeOn('removed')]).toEqual(['DECIDED', 'DECIDED']);

  const tighter = cluster('kept', { hostReserve: { memoryMiB: 6144 } });
  await reload({ clusters: [tighter, cluster('added')] }, /Reloaded .*berth\.yaml/);
  expect(await clusterIds()).toEqual(['added', 'kept']);
  expect([await outcomeOn('kept'), await outcomeOn('added')]).toEqual(['NO_FIT', 'DECIDED']);
  expect(await outcomeOn('removed')).toMatch('no longer in the configuration');
  expect(await storyOf('kept')).toContain(
    'The policy changed: hostReserve.memoryMiB from 0 to 6144.',
  );
  expect(await storyOf('added')).toContain('The cluster was added to the configuration.');
  expect(await storyOf('removed')).toContain('The cluster was removed from the configuration.');

  for (const [content, cause] of [
    ['clusters: [', 'berth.yaml'],
    ['\n', 'is empty'],
    [{ clusters: [cluster('kept', { spareNode: 1 })] }, 'spareNode'],
    [{ clusters: [cluster('kept', { place: { strategy: 'missing' } })] }, 'missing'],
    [undefined, 'berth.yaml'],
  ]) {
    await reload(content, 'The old configuration stays');
    const line = output.stderr.split('\n').findLast((text) => text.includes('configuration stays'));
    expect(JSON.parse(line).problem).toContain(cause);
    expect([await clusterIds(), await outcomeOn('kept')]).toEqual([['added', 'kept'], 'NO_FIT']);
  }

  const berth = (command) => workspace.run(command, { BERTH_URL: server.url, BERTH_TOKEN: token });
  await graphql(server, 'mutation { putInventory(clusterId: "pushed", inventory: {}) { id } }');
  const [replicas, policy, deletion] = await Promise.all(
    ['replicas', 'cluster policy kept', 'cluster delete pushed'].map(berth),
  );
  expect(replicas).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/failed at .*Cannot read/s),
  });
  expect(JSON.parse(policy.stdout).hostReserve.memoryMiB).toBe(6144);
  expect(deletion.stdout).toContain('Deleted "pushed"');
  expect((await berth('cluster list --removed')).stdout).toMatch(
    /pushed .*deleted at .*\nremoved .*left the configuration/,
  );

  process.kill(
    Number.parseInt(readFileSync(join(workspace.dataDir, 'postgres', 'postmaster.pid'), 'utf8')),
    'SIGKILL',
  );
  await eventually(() => output.stderr).toMatch(
    'The private Postgres had died, and was started again',
  );

  await reload({ clusters: [cluster('kept'), cluster('removed')] }, 'Reloaded');
  expect([await outcomeOn('kept'), await outcomeOn('removed')]).toEqual(['DECIDED', 'DECIDED']);
  expect(await graphql(server, '{ verifyHistory { intact } }')).toEqual({
    verifyHistory: { intact: true },
  });
  expect((await stop()).code).toBe(0);
});
