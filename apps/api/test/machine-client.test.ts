// The test passes Berth's messages on to the example client, so that it can repeat and delay them.
import { Webhook } from 'standardwebhooks';
import { expect, test } from 'vitest';
import { prepareMachineClient } from './support/machine-client.js';
import { startReceiver } from './support/receiver.js';
import { eventually, useWorlds } from './support/world.js';

const newWorld = useWorlds();

const FLAVOR = 'big; $(exit 3)';
const size = { cpuCores: 4, memoryMiB: 8192 };
const inventory = {
  nodes: ['a', 'b'].map((id) => ({ id, name: `node "${id}"`, poolId: 'web', ...size })),
  pools: [
    {
      id: 'web',
      labels: { team: 'shop' },
      flavors: [{ id: FLAVOR, zone: 'z1', labels: { disk: 'ssd' }, ...size }],
    },
  ],
};

test('the example client acts once on each signed message that still holds, also across a restart', async () => {
  const [started, ended] = [[], []];
  // The second machine's command hangs, and the third finds the flavor sold out.
  const startCodes = [0, new Promise(() => {}), 75];
  const endCodes = [1, 0];
  const startClient = await prepareMachineClient({
    start: (env) => startCodes[started.push(env) - 1],
    end: (env) => endCodes[ended.push(env) - 1],
  });
  const receiver = await startReceiver();
  const { secret } = receiver.config;
  const clusters = [{ id: 'c', connector: 'inventory', webhook: receiver.config }];
  const berth = await (await newWorld()).serve({ clusters });
  await berth.put('c', inventory);
  let client = await startClient({ berth, secret });

  async function messageFor(plan) {
    await berth.execute(plan.id);
    const find = () => receiver.taken().find(({ data }) => data.decisionId === plan.id);
    await eventually(find).toBeDefined();
    return find();
  }
  async function pass(message, { key = secret, at = new Date() } = {}) {
    const body = JSON.stringify(message);
    const headers = {
      'webhook-id': message.data.id,
      'webhook-timestamp': String(Math.floor(at.getTime() / 1000)),
      'webhook-signature': new Webhook(key).sign(message.data.id, at, body),
    };
    return (await fetch(client.url, { method: 'POST', headers, body })).status;
  }
  const order = (count) =>
    berth.scaleOut('c', { manual: { poolId: 'web', flavorId: FLAVOR, count } });
  const timesDone = ({ data }) => client.log().split(`${data.id}: done`).length - 1;
  async function restart() {
    await client.kill();
    client = await startClient({ berth, secret });
  }

  const cancelled = await messageFor(await order(1));
  await berth.cancel(cancelled.data.decisionId);
  expect(await pass(cancelled)).toBe(204);
  await eventually(() => timesDone(cancelled)).toBe(1);

  const ordered = await messageFor(await order(4));
  expect(Date.parse(ordered.data.reportBy) - Date.parse(ordered.timestamp)).toBe(900_000);
  expect(await pass(ordered, { key: `whsec_${Buffer.alloc(32).toString('base64')}` })).toBe(401);
  expect(await pass(ordered, { at: new Date(Date.now() - 600_000) })).toBe(401);
  expect(started).toEqual([]);

  expect(await Promise.all([pass(ordered), pass(ordered)])).toEqual([204, 204]);
  await eventually(() => started).toHaveLength(2);
  await restart();
  await eventually(() => timesDone(ordered)).toBe(1);
  await pass(ordered);
  await eventually(() => timesDone(ordered)).toBe(2);
  expect(started.map((env) => env.BERTH_MACHINE_NAME)).toEqual(
    [1, 2, 3].map((nth) => `berth-${ordered.data.id}-${nth}`),
  );
  expect(started[0]).toMatchObject({
    BERTH_POOL_ID: 'web',
    BERTH_FLAVOR_ID: FLAVOR,
    BERTH_ZONE: 'z1',
    BERTH_LABELS: '{"team":"shop","disk":"ssd"}',
  });
  expect(JSON.stringify(started)).not.toMatch(/BERTH_TOKEN|whsec_/);
  expect((await berth.decision(ordered.data.decisionId)).orders).toMatchObject([
    { status: 'FAILED', failure: expect.stringMatching(/with 75\. 2 of 4 nodes were delivered/) },
  ]);
  expect((await berth.cluster('c')).cooldowns).toMatchObject([{ flavorId: FLAVOR }]);

  const removed = await messageFor(await berth.scaleIn('c'));
  const removal = async () => (await berth.decision(removed.data.decisionId)).removals[0];
  await pass(removed);
  await eventually(() => client.log()).toContain('The end command exited with 1');
  expect(await removal()).toMatchObject({ status: 'AWAITING_CLIENT' });
  await restart();
  await eventually(removal).toMatchObject({ status: 'SUCCEEDED' });
  expect(ended).toMatchObject(Array(2).fill({ BERTH_NODE_ID: 'a', BERTH_NODE_NAME: 'node "a"' }));
});
