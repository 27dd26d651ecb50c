import { GiB, node, vm, workload } from '@berth/testkit';
import { expect, test } from 'vitest';
import { refusal } from './support/client.js';
import { eventually, useWorlds } from './support/world.js';

const newWorld = useWorlds();

const named = (name, fields = {}) => node(`ID#${name}`, { name, ...fields });
const nodes = [named('oak'), named('elm'), named('ash', { usedMemoryMiB: 32 * GiB })];
const workloads = [workload('101', 'ID#oak', { name: 'ledger-of-acme' })];

test('a node is asked for by name, and its story keeps the name after it has gone', async () => {
  const api = await (await newWorld()).serve();
  await api.put('c', { nodes, workloads });
  const once = { idempotencyKey: 'k' };
  const plan = await api.evacuate('c', ['oak'], once);
  expect((await api.evacuate('c', ['oak'], once)).id).toBe(plan.id);
  expect(await api.whyNot(plan.id, 'elm')).toMatchObject({
    summary: 'ledger-of-acme moves to elm.',
  });
  await api.execute(plan.id);
  await eventually(() => api.actions('c')).toMatchObject([{ status: 'AWAITING_CLIENT' }]);
  await api.report(plan.migrations[0].id, 'FAILED');
  expect((await api.clearCooldowns('c', { workloadId: 'ledger-of-acme' })).cooldowns).toEqual([]);
  await api.uncordon('c', 'oak');
  await api.put('c', { nodes: nodes.slice(2) });

  const story = (await api.events({ nodeId: 'oak' })).nodes.map(({ summary }) => summary);
  expect(story).toEqual(
    expect.arrayContaining([
      expect.stringMatching(/^1 migration will empty oak\./),
      expect.stringMatching(/^oak was cordoned/),
      'The move of ledger-of-acme (101) from oak to elm failed: The client reported a failure.',
      'oak was uncordoned.',
    ]),
  );
  const everything = (await api.events()).nodes.map(({ summary }) => summary);
  expect(everything).toContain('Workload ledger-of-acme had its cooldown cleared.');
  expect(everything.join()).not.toContain('ID#');
  expect(
    await api.send(`{ actions(clusterId: "c") { ... on Migration { fromNodeName toNodeName } } }`),
  ).toEqual([{ fromNodeName: 'oak', toNodeName: 'elm' }]);
  expect(
    await api.send(`{ decisionCounts(by: [NODE], filter: { nodeId: "oak" }) { nodeId nodeName } }`),
  ).toContainEqual({ nodeId: 'ID#oak', nodeName: 'oak' });
  expect(await api.replay(plan.id)).toMatchObject({ identical: true });
  expect(await api.verify()).toMatchObject({ intact: true });

  await api.put('c', { nodes: [node('new', { name: 'oak' })] });
  expect((await refusal(api.decisions({ nodeId: 'oak' }))).message).toMatch(
    /2 nodes have had the name "oak"; give one of the ids (ID#oak, new|new, ID#oak)$/,
  );
});

test('a search of the history takes part of a name, in any letter case', async () => {
  const api = await (await newWorld()).serve();
  await api.put('c', { nodes: [node('7f', { name: 'Web-4' })] });
  const ours = await api.place('c', [vm('Billing_DB')], { tenant: 'acme', reserve: false });
  const theirs = await api.place('c', [vm('billing-ui')]);
  expect([ours.summary, theirs.summary].join()).toMatch(/^Would place.*,Placed/);

  const found = async (search, as = api) =>
    (await as.decisions({ search })).nodes.map(({ id }) => id);
  expect(await found(' BILL ')).toEqual([theirs.id, ours.id]);
  expect(await found('web-')).toEqual([theirs.id, ours.id]);
  expect(await found('g_d')).toEqual([ours.id]);
  expect(await found(ours.id.slice(-12))).toEqual([ours.id]);
  expect(await found('%')).toEqual([]);
  const { secret } = await api.createToken({ name: 't', role: 'AUDITOR', tenant: 'acme' });
  expect(await found('bill', api.as(secret))).toEqual([ours.id]);
});

test("a tenant learns its node's name, and no other workload's", async () => {
  const api = await (await newWorld()).serve();
  const unsized = workload('102', 'ID#ash', { name: 'secret-of-acme', memoryMiB: null });
  await api.put('c', { nodes, workloads: [...workloads, unsized] });
  const { secret } = await api.createToken({ name: 't', role: 'PLACER', tenant: 'other' });
  const { id } = await api.as(secret).place('c', [vm('web')]);
  const query = `{ decision(id: "${id}") { summary rejections { message exampleNames }
    ... on PlaceDecision { placements { nodeName candidates { nodeName } } } } }`;

  expect(JSON.stringify(await api.send(query))).toContain('secret-of-acme');
  const own = await api.as(secret).send(query);
  expect(JSON.stringify(own)).not.toContain('acme');
  expect(own).toMatchObject({
    summary: 'Placed "web" on elm.',
    placements: [{ nodeName: 'elm', candidates: [{ nodeName: 'elm' }] }],
  });
  expect((await api.events({ decisionId: id })).nodes[0].summary).toMatch(/given room on elm\.$/);
  const exported = await api.as(secret).export({ of: 'placements', nodeId: 'elm' });
  expect(await exported.json()).toMatchObject({ nodeId: 'ID#elm', nodeName: 'elm' });
});
