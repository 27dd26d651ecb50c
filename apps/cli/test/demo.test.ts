import { exampleOperations } from '@berth/explorer';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { graphql, Workspace } from './berth.js';
import { follow, hasShellTools, installClient, typeCheck, untrueLines } from './guide.js';

/** Each of these alone would stop a Nomad cluster from loading. */
const NOMAD_VARIABLES = {
  NOMAD_ADDR: 'not a URL',
  NOMAD_TOKEN: 'two words',
  NOMAD_CLIENT_CERT: 'without-a-key.pem',
  NOMAD_SKIP_VERIFY: 'maybe',
};

const workspace = new Workspace({ 'berth.yaml': '' });
const lacksShellTools = !hasShellTools && !process.env.BERTH_REQUIRE_INTEGRATION;
let server;
beforeAll(async () => {
  server = await workspace.serve('--demo', NOMAD_VARIABLES);
});
afterAll(() => workspace.remove());

const run = (command) => workspace.run(command, { BERTH_URL: server.url });

function runFromBanner(name, cluster = '') {
  const [command] = new RegExp(`${name} --cluster ${cluster}.*`).exec(server.banner);
  return workspace.run(command.replaceAll("'", ''));
}

test("the banner's status names what needs attention in each cluster", async () => {
  const [command] = /status --url .*/.exec(server.banner);
  const status = async () => (await workspace.run(command.replaceAll("'", ''))).stdout;
  await expect
    .poll(status, { interval: 1000, timeout: 30_000 })
    .toMatch(
      /^demo: [^]*berth balance-storage[^]*NO_FAILOVER[^]*rebalance schedule recommends[^]*\ndemo-cce: [^]*WORKLOADS_PENDING[^]*\ndemo-nomad: [^]*scale-in schedule recommends/,
    );
  const [lost, forecast] = await Promise.all([
    run('scenario --cluster demo --lose pve1'),
    run('forecast --cluster demo'),
  ]);
  expect(lost).toMatchObject({
    code: 2,
    stdout: expect.stringMatching(/db-1, ci-1 has local disks/),
  });
  expect(forecast.stdout).toMatch(/^Memory has .* too short for a forecast/);
});

test.skipIf(lacksShellTools)("the operator's first hour", async () => {
  expect(await follow('first-hour/operator.md', workspace, server)).toEqual([]);
});

// It runs by itself, since a guest's disks do not move while the guest does.
test("the banner's balance-storage is followed to its end, and explained", async () => {
  const { code, stdout, stderr } = await runFromBanner('balance-storage');
  expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
  expect(stdout).toMatch(/^2 disk moves of 110 GiB will bring nfs from 90% to 79%\./);
  expect(stdout).toMatch(
    /SUCCEEDED +cache-1 \(\d+\) scsi1 nfs -> ceph\n[^]*2 disk moves: 2 succeeded\.\n$/,
  );
  const [, id] = /Stored as decision (\S+)\./.exec(stdout);
  expect((await run(`explain ${id} --workload metrics-1`)).stdout).toContain('RUNNING_CONTAINER');
});

test("the demo's Nomad cluster has prices by which to consolidate", async () => {
  const { code, stdout } = await run('consolidate --cluster demo-nomad');
  expect({ code, stdout }).toEqual({
    code: 0,
    stdout: expect.stringMatching(/must be ready first.* saves/),
  });
});

describe.concurrent('on the first start', () => {
  test("the banner's scale-in stops where the machines can be terminated", async () => {
    const { code, stdout, stderr } = await runFromBanner('scale-in');
    expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
    expect(stdout).toMatch(/2 awaiting the client\.\n.*safe to terminate/);
    const [, report] = /web-5 \(\S+\)\n +berth (report .*)/.exec(stdout);
    expect((await run(report)).stdout).toContain('2 removals: 1 succeeded, 1 awaiting the client.');
  });

  test("the banner's scale-in of CCE ends with the node deleted", async () => {
    const { code, stdout, stderr } = await runFromBanner('scale-in', 'demo-cce');
    expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
    expect(stdout).toMatch(/SUCCEEDED +192\.168\.0\.13: Its machine has been deleted\./);
  });

  test("the banner's scale-out is followed into its fallback", async () => {
    const { code, stdout, stderr } = await runFromBanner('scale-out');
    expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
    expect(stdout).toMatch(/FAILED .*sold out.*\n +falling back .*\n.*QUEUED/);
    expect(stdout).toMatch(/\n3 orders: 2 succeeded, 1 failed and fell back\.\n$/);
  });
});

test("after a restart the demos are as new, and GraphiQL's examples run on them", async () => {
  await server.stop();
  server = await workspace.serve('--demo');

  const send = async (query) => Object.values(await graphql(server, query))[0];
  const [answers, needingAnId] = [{}, {}];
  for (const query of exampleOperations) {
    const [, name] = /^(?:query|mutation) (\w+)/m.exec(query);
    if (query.includes('"PASTE_')) needingAnId[name] = (id) => send(query.replace(/PASTE_\w+/, id));
    else answers[name] = await send(query);
  }
  expect(answers).toMatchObject({
    PlaceVm: { outcome: 'DECIDED' },
    KeepApart: { outcome: 'DECIDED' },
    TooLarge: { outcome: 'NO_FIT' },
    PlanScaleIn: { outcome: 'DECIDED' },
    PlanScaleOut: { outcome: 'DECIDED', orders: [{ flavorId: 'c7.2xlarge.2' }] },
    Pools: { pending: { length: 12 } },
    Cooldowns: [{ id: 'demo', cooldowns: [] }, { cooldowns: [] }, { cooldowns: [] }],
  });
  const { id, removals } = answers.PlanScaleIn;
  expect(removals.map(({ nodeName }) => nodeName)).toEqual(['web-5', 'web-4', 'worker-2']);

  const { Execute, ReportAction, ...untried } = needingAnId;
  expect(untried).toEqual({});
  await expect
    .poll(async () => (await Execute(id)).removals[0].status, { interval: 250, timeout: 30_000 })
    .toBe('AWAITING_CLIENT');
  expect(await ReportAction(removals[0].id)).toMatchObject({ status: 'SUCCEEDED' });
});

test("the demo's client fills an order for the blocked Nomad job, which then runs", async () => {
  const { code, stdout } = await run('scale-out --cluster demo-nomad --execute');
  expect({ code, stdout }).toEqual({ code: 0, stdout: expect.stringContaining('1.36 an hour') });
  const query = '{ cluster(id: "demo-nomad") { pending { name } warnings } }';
  await expect
    .poll(() => graphql(server, query), { interval: 250, timeout: 30_000 })
    .toEqual({ cluster: { pending: [], warnings: [] } });
});

// These come last, since they change the configuration.
describe.skipIf(lacksShellTools)('the first hour', { timeout: 120_000 }, () => {
  test('of a platform engineer', async () => {
    installClient(workspace);
    expect(await follow('first-hour/platform-engineer.md', workspace, server)).toEqual([]);
    expect(await follow('reference/client.md', workspace, server)).toEqual([]);
    expect(await typeCheck(workspace)).toMatchObject({ code: 0, stdout: '' });
  });

  test('of a plugin author', async () => {
    expect(await follow('first-hour/plugin-author.md', workspace, server)).toEqual([]);
  });
});

test('a line that a page shows has to be printed, whole and in its turn', () => {
  const printed = 'one   1.5\ntwo (2)\nthree\n';
  expect(untrueLines('one 1.5\n…(2)', printed)).toEqual([]);
  expect(untrueLines('one 1\nt.o (2)\nthree\ntwo…', printed)).toEqual(['one 1', 't.o (2)', 'two…']);
});
