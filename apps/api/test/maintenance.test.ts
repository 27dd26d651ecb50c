import { GiB } from '@berth/testkit';
import { expect, test } from 'vitest';
import { ADMIN_TOKEN, refusal } from './support/client.js';
import { startReceiver } from './support/receiver.js';
import { subscribe } from './support/subscribe.js';
import { eventually, useWorlds } from './support/world.js';

const newWorld = useWorlds();
const PLAN = `... on Decision { id outcome summary
  steps { __typename id decisionId status ... on Migration { workloadId toNodeId } ... on NodeService { nodeId } }
  ... on MaintenanceDecision { expectedMoves services { id nodeId status } blockers { nodeId workloadId code } } }`;

/** A pushed cluster of three nodes with two guests each, and a client that carries out what it is offered. */
async function pushed(cluster = {}) {
  const world = await newWorld();
  const policy = { maintenance: { settleSeconds: 0 } };
  const api = await world.serve({
    clusters: [{ id: 'c', connector: 'inventory', policy, ...cluster }],
  });
  const nodes = ['a', 'b', 'c'].map((id) => ({
    id,
    cpuCores: 16,
    memoryMiB: 64 * GiB,
    status: 'ready',
  }));
  const workloads = ['a1', 'a2', 'b1', 'b2', 'c1', 'c2'].map((id) => ({
    id,
    nodeId: id[0],
    cpuCores: 2,
    memoryMiB: 8 * GiB,
  }));
  const push = () => api.put('c', { nodes, workloads });
  await push();
  const maintain = (input = {}) =>
    api.send(`mutation ($input: MaintainInput!) { maintain(input: $input) { ${PLAN} } }`, {
      input: { clusterId: 'c', ...input },
    });
  const plan = await maintain();
  const read = () =>
    api.send(`query ($id: ID!) { decision(id: $id) { ${PLAN} } }`, { id: plan.id });

  /** Makes the moves on offer, and gives the node that is handed over, or `ended`. */
  async function work() {
    const { steps } = await read();
    const offered = steps.filter(({ status }) => status === 'AWAITING_CLIENT');
    for (const { id, workloadId, toNodeId } of offered.filter((step) => step.workloadId)) {
      workloads.find((one) => one.id === workloadId).nodeId = toNodeId;
      await push();
      await api.report(id, 'SUCCEEDED');
    }
    const isOver = steps.every(
      ({ status }) => !['QUEUED', 'RUNNING', 'AWAITING_CLIENT'].includes(status),
    );
    return isOver ? 'ended' : offered.find(({ nodeId }) => nodeId)?.nodeId;
  }
  const findings = () => api.send('{ findings(clusterId: "c") { code severity fix } }');
  return { world, api, nodes, workloads, push, maintain, plan, read, work, findings };
}

test('a client services a pushed cluster, and all of it is announced, told and replayed', async () => {
  const receiver = await startReceiver();
  const webhook = { ...receiver.config, events: ['action.awaiting_client', 'plan.ended'] };
  const { api, nodes, workloads, push, plan, read, work, findings } = await pushed({ webhook });
  expect(plan).toMatchObject({ outcome: 'DECIDED', blockers: [] });
  const seen = subscribe(api.url, ADMIN_TOKEN, `decisionId: "${plan.id}"`);
  await eventually(() => seen).toHaveLength(4);
  await api.execute(plan.id);

  for (const [at, { id, nodeId }] of plan.services.entries()) {
    await eventually(work).toBe(nodeId);
    expect(workloads.filter((one) => one.nodeId === nodeId)).toEqual([]);
    await eventually(() => receiver.taken().at(-1)?.data).toMatchObject({
      id,
      nodeId,
      kind: 'NODE_SERVICE',
    });
    nodes[at].status = 'offline';
    await push();
    expect(await findings()).toMatchObject([{ code: 'NODE_OFFLINE', severity: 'INFO' }]);
    nodes[at].status = 'ready';
    await push();
    expect(await api.report(id, 'SUCCEEDED')).toMatchObject({ status: 'SUCCEEDED' });
  }
  await eventually(work).toBe('ended');

  const { steps } = await read();
  expect(steps.map(({ __typename }) => __typename[0]).join('')).toMatch(/^(M+N){3}M+L$/);
  expect(steps).toHaveLength(plan.expectedMoves + 4);
  await eventually(() => seen.at(-1)).toBe('complete');
  expect(seen.filter((change) => change.startsWith('SUCCEEDED'))).toHaveLength(steps.length);
  expect(seen.filter((change) => change === 'AWAITING_CLIENT')).toHaveLength(3);
  expect(
    workloads
      .map(({ nodeId }) => nodeId)
      .sort()
      .join(''),
  ).toBe('aabbcc');
  expect(await api.cluster('c')).toMatchObject({
    cooldowns: [],
    nodes: nodes.map(() => ({ status: 'READY' })),
  });
  await eventually(() => receiver.taken('plan.ended')).toMatchObject([
    { data: { id: plan.id, kind: 'MAINTAIN', status: 'SUCCEEDED' } },
  ]);

  for (const id of new Set(steps.map(({ decisionId }) => decisionId))) {
    const { identical, decision } = await api.replay(id);
    expect([identical, decision.parentId]).toEqual([true, id === plan.id ? null : plan.id]);
  }
  expect((await api.whyNot(plan.id, 'b')).summary).toMatch(/^b is number 2 in turn/);
  const story = await api.events({ decisionId: plan.id }, { first: 100 });
  expect(story.nodes.map(({ summary }) => summary)).toEqual(
    expect.arrayContaining([
      'A maintenance began, with 3 nodes to service.',
      'The service of a has taken the node offline.',
      'The service of a was followed up: a is back, and uncordoned.',
      'The maintenance succeeded.',
    ]),
  );
  expect((await api.verify()).intact).toBe(true);
});

test('a pause is not being stuck, a failure halts with a finding, and a cancel puts the node back', async () => {
  const { world, api, nodes, push, maintain, plan, read, work, findings } = await pushed();
  const codes = async () => (await findings()).map(({ code }) => code);
  await api.pause();
  await api.execute(plan.id);
  world.skip(2 * 3600);
  expect(await codes()).toEqual(['AUTOMATION_PAUSED']);
  expect((await read()).services[0].status).toBe('QUEUED');
  await api.resume();
  await eventually(work).toBe('a');

  const { id } = plan.services[0];
  const claim = (key) =>
    api.send(
      'mutation ($id: ID!, $key: String!) { claimService(id: $id, key: $key) { claimedBy } }',
      { id, key },
    );
  Object.assign(nodes[0], { mustStayUp: 'no quorum' });
  await push();
  expect(await refusal(claim('one'))).toMatchObject({ code: 'CONFLICT' });
  expect((await read()).services[0].status).toBe('RUNNING');
  Object.assign(nodes[0], { mustStayUp: undefined });
  await push();
  await eventually(work).toBe('a');
  expect(await claim('one')).toEqual(await claim('one'));
  expect(await refusal(claim('two'))).toMatchObject({ code: 'CONFLICT' });
  await api.report(id, 'FAILED', { reason: 'apt broke' });
  expect((await read()).services.map(({ status }) => status)).toEqual([
    'FAILED',
    'CANCELLED',
    'CANCELLED',
  ]);
  expect((await findings())[0]).toMatchObject({
    code: 'MAINTENANCE_HALTED',
    fix: expect.stringContaining('--resume'),
  });

  const second = await maintain({ nodeIds: ['b'] });
  await api.execute(second.id);
  await eventually(() => api.actions('c', { status: 'AWAITING_CLIENT' })).not.toEqual([]);
  await api.cancel(second.id);
  expect(await api.actions('c', { status: 'AWAITING_CLIENT' })).toEqual([]);
  expect((await api.cluster('c')).nodes.map(({ status }) => status)).toEqual([
    'CORDONED',
    'READY',
    'READY',
  ]);
  expect(await codes()).not.toContain('MAINTENANCE_HALTED');
});
