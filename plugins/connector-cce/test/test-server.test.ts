import { expect, onTestFinished, test } from 'vitest';
import { startTestServer } from '../src/test-server/index.js';
import { connect, serve } from './support.js';

test('in the demo the preferred flavor sells out, and the next one houses every pod', async () => {
  const server = await startTestServer({ stepMs: 0 });
  onTestFinished(() => server.close());
  const { read, order } = await connect(server.options);
  const before = await read();
  expect(before.pending).toHaveLength(12);
  expect(before.warnings).toEqual([]);
  expect(before.flavor('c7.2xlarge.2').unavailable).toBeUndefined();

  const general = { poolId: 'general', zone: 'ap-southeast-3a', count: 2 };
  const preferred = await order({ ...general, flavorId: 'c7.2xlarge.2' });
  expect(await preferred.send()).toBeUndefined();
  server.step();
  expect(await preferred.progress()).toMatchObject({ state: 'failed', outOfCapacity: true });

  await (await order({ ...general, flavorId: 's7.2xlarge.2' })).send();
  server.step(2);
  const statuses = (await read()).nodes.flatMap((node) =>
    node.poolId === 'general' ? node.status : [],
  );
  expect(statuses).toEqual(['ready', 'ready', 'joining', 'joining']);
  server.step();
  const after = await read();
  expect(after.pending).toEqual([]);
  expect(after.workloads.filter((workload) => workload.system)).toHaveLength(6);
});

test.each([
  [{ desiredNodeCount: 2 }, 202, 1],
  [{}, 202, 0],
  [{ desiredNodeCount: 3 }, 400, 2],
])('a scale call with %j gets %i and leaves %i nodes in the group', async (spec, status, left) => {
  const server = await serve(undefined, { login: 'token' });
  const { projectId, clusterId, token } = server.options;
  const pool = `/api/v3/projects/${projectId}/clusters/${clusterId}/nodepools/${server.pools[0].uid}`;
  const body = { kind: 'NodePool', apiVersion: 'v3', spec: { ...spec, scaleGroups: ['default'] } };
  const response = await fetch(`${server.url}${pool}/operation/scale`, {
    method: 'POST',
    headers: { 'x-auth-token': token },
    body: JSON.stringify(body),
  });
  expect(response.status).toBe(status);
  expect(server.group('web').nodes).toHaveLength(left);
  expect(server.kubernetes.nodes).toHaveLength(left + 1);
});
