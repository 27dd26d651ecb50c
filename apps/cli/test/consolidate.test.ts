// The example runs from a folder with no node_modules above it, in its contained process.
import { cpSync } from 'node:fs';
import { afterAll, expect, test } from 'vitest';
import { GiB, node, workload } from '@berth/testkit';
import { Workspace } from './berth.js';

const workspace = new Workspace();
cpSync(new URL('../../../examples/consolidate', import.meta.url), workspace.folder, {
  recursive: true,
});
afterAll(() => workspace.remove());

const routesOf = ({ migrations }) =>
  migrations.map((move) => `${move.workloadId}>${move.toNodeId}`);

test('passes the conformance suite', async () => {
  const { results } = await workspace.json('plugin test .');
  expect(results.filter(({ status }) => status !== 'passed')).toEqual([]);
  expect(results.map(({ check }) => check)).toContain('objective lowered');
});

test('gets its plan on an evenly loaded cluster, in its own terms', async () => {
  const plan = await workspace.json('rebalance --inventory cluster.yaml');
  expect(plan).toMatchObject({
    outcome: 'DECIDED',
    before: { blended: 0 },
    objectiveValue: { name: 'nodes in use', before: 4, after: 2 },
  });
  expect(routesOf(plan)).toEqual(['db-4>a', 'web-4>a', 'db-3>b', 'web-3>a']);
  expect(plan.migrations[1].rationale).toMatch(
    /^It helps to empty d\. The objective "nodes in use" falls from 4 to 3\./,
  );
});

test.each([
  ['--max-migrations 3', '2 migrations: the objective "nodes in use" goes from 4 to 3.'],
  ['--max-migrations 1', 'consolidate proposes no move.'],
  ['--threshold 4', 'The objective "nodes in use" of 4 is not above the threshold of 4.'],
  ['--margin 0.6', 'The best plan gains 50.0%, which is below the margin of 60.0%.'],
])('with %s', async (flags, summary) => {
  expect(await workspace.json(`rebalance --inventory cluster.yaml ${flags}`)).toMatchObject({
    summary,
  });
});

test('takes back its moves from a node that it cannot empty, and takes part in an evacuation', async () => {
  workspace.write('pinned.json', {
    nodes: [node('a'), node('b'), node('c')],
    workloads: [
      workload('big', 'a', { memoryMiB: 32 * GiB }),
      workload('free', 'b', { memoryMiB: 2 * GiB }),
      workload('pinned', 'b', { memoryMiB: 2 * GiB, pinned: true }),
      workload('last', 'c', { memoryMiB: 8 * GiB }),
    ],
  });
  expect(routesOf(await workspace.json('rebalance --inventory pinned.json'))).toEqual(['last>a']);
  expect(routesOf(await workspace.json('evacuate c --inventory pinned.json'))).toEqual(['last>a']);
});

test('is simulated beside a strategy that evens the load, each by its own objective', async () => {
  const { stdout } = await workspace.run(
    'simulate --nodes 4 --arrivals 4 --size 1:8GiB --lifetime forever --strategy consolidate --strategy bruteforce',
  );
  expect(stdout).toMatch(/^consolidate +3 +24\.0 +nodes in use +1\.000 +1\.000$/m);
  expect(stdout).toMatch(/^bruteforce +0 +0\.0 +imbalance +0\.000 +0\.000$/m);
});
