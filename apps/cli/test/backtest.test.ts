import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { startLocalPostgres } from '@berth/local-postgres';
import { GiB, node, workload } from '@berth/testkit';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { runsLongTests } from '../../../tests/support/long.js';
import { graphql, Workspace } from './berth.js';

const workspace = new Workspace({
  'berth.yaml': '',
  'mine.mjs': `export default { name: 'mine', version: '1.0.0', sdk: '*', strategies: [
    { name: 'fullest', place: ({ nodes }, { candidates }) => ({ scores: Array.from(candidates, (n) => nodes.usedMemoryMiB[n] / nodes.memoryMiB[n]) }) },
    { name: 'broken', migrate: () => ({ moves: [] }), objective() { throw new Error('no figure'); } },
  ] };`,
});
cpSync(
  new URL('../../../examples/consolidate', import.meta.url),
  join(workspace.folder, 'consolidate'),
  {
    recursive: true,
  },
);
let postgres, server;
const env = () => ({ BERTH_URL: server.url, BERTH_TOKEN: server.token });
const run = (flags) => workspace.run(`backtest --cluster c ${flags}`, env());
const json = (flags) => workspace.json(`backtest --cluster c ${flags}`, env());

beforeAll(async () => {
  postgres = await startLocalPostgres({ dataDir: workspace.dataDir, durable: false });
  server = await workspace.serve('', { DATABASE_URL: postgres.url });
  const sized = (id, nodeId) =>
    workload(id, nodeId, { memoryMiB: 8 * GiB, labels: { note: 'a\u2028b' } });
  const inventory = {
    nodes: [node('a'), node('b'), node('c')],
    workloads: [sized('1', 'a'), sized('2', 'a'), sized('3', 'b')],
  };
  await graphql(
    server,
    `
      mutation ($inventory: JSON!) {
        putInventory(clusterId: "c", inventory: $inventory) {
          id
        }
        rebalance(input: { clusterId: "c" }) {
          id
        }
        evacuate(input: { clusterId: "c", nodeIds: ["b"] }) {
          id
        }
        x: place(
          input: {
            clusterId: "c"
            workloads: [{ name: "x", cpuCores: 1, memoryMiB: 1024, labels: { k: "v" } }]
          }
        ) {
          id
        }
        y: place(
          input: { clusterId: "c", workloads: [{ name: "y", cpuCores: 1, memoryMiB: 1024 }] }
        ) {
          id
        }
      }
    `,
    { inventory },
  );
});
afterAll(async () => {
  await postgres.stop();
  await workspace.remove();
});

test("a plugin that the server has not loaded is tried on its rebalances, by the plugin's objective", async () => {
  expect((await run('--strategy consolidate')).stderr).toMatch(/--strategy: .*consolidate/);
  const { code, stdout, stderr } = await run('--plugin ./consolidate --strategy consolidate');
  expect([code, stderr]).toEqual([0, expect.stringMatching(/over 1 rebalance\.\n100%/)]);
  expect(stdout).toMatch(
    /^Moves +1 +1\nGiB copied +8\.0 +8\.0\nObjective +nodes in use +nodes in use$/m,
  );
  expect(stdout).toMatch(/^Final objective +3\.000 +1\.000$/m);
  expect(stdout).toContain('1 of 1 request differently');
});

test.runIf(runsLongTests)('it is tried on evacuations and on placements too', async () => {
  expect(await json('--plugin ./consolidate --strategy consolidate --kind evacuate')).toMatchObject(
    {
      actual: { plans: { moves: 1, objective: { final: 2 } } },
      other: { plans: { moves: 1, objective: { final: 1 } } },
    },
  );
  expect(await json('--plugin ./mine.mjs --strategy fullest')).toMatchObject({
    differing: 2,
    actual: { placed: 2, finalNodesUsed: 3, plans: null },
    other: { placed: 2, finalNodesUsed: 2 },
  });
});

test.each(['place', 'rebalance', 'evacuate'])(
  'the server gives the same result for %s',
  async (kind) => {
    const flags = `--strategy topsis --option cpuWeight=3 --kind ${kind} --to 2100-01-01`;
    const [here, there] = [await json(`${flags} --plugin ./mine.mjs`), await json(flags)];
    expect(here).toEqual({ ...there, id: null });
    expect(here.total).toBeGreaterThan(0);
  },
);

test("a plugin's failure is counted and shown", async () => {
  const { stdout } = await run('--plugin ./mine.mjs --strategy broken');
  expect(stdout).toMatch(/^Plugin failures +0 +1$/m);
  expect(stdout).toMatch(/^The first failure: .*no figure/m);
});

test.each([
  ['--kind rebalance --strategy fullest', 1, /--strategy: .*does not plan migrations/],
  ['--strategy fullest --from 2100-01-01', 1, /--from: must be before/],
  ['--strategy fullest --cluster none', 1, /--cluster: there is no cluster/],
  ['--strategy broken --to 2001-01-01', 0, /No rebalance was planned in that period/],
])('%s says what is wrong', async (flags, expected, message) => {
  const { code, stdout, stderr } = await run(`--plugin ./mine.mjs ${flags}`);
  expect([code, stdout + stderr]).toEqual([expected, expect.stringMatching(message)]);
});
