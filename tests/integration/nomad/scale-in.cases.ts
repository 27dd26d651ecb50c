// From a request to the API, through Postgres and the connector, to real tasks.
import { expect, test } from 'vitest';
import { refusal } from '../../../apps/api/test/support/client.js';
import { spawnServer } from '../../../apps/api/test/support/process.js';
import { eventually } from '../../../apps/api/test/support/world.js';
import { namesIn, only, removalIn } from './support/berth.js';
import { BERTH_RULES, until } from './support/cluster.js';
import { job, on } from './support/jobs.js';

const using = (name, more = {}) => ({ strategy: { name }, ...more });

export function scaleInCases(nomad, { newWorld, configWith, serve, startRemoving }) {
  /** At the hand-over its replacement is running. */
  async function expectMoved(id, from) {
    const live = (await nomad.live()).filter((row) => row.JobID === id);
    expect(live.map((row) => row.NodeName === from)).toEqual([false]);
    expect(await nomad.placesOf(id)).toEqual([live[0].NodeName]);
  }

  test('each strategy picks by what runs in both namespaces', async () => {
    await Promise.all([
      nomad.run(on('a', 'patch', { type: 'sysbatch', cpu: 300, namespace: 'payments' })),
      nomad.run(on('b', 'logs', { type: 'system', cpu: 600 })),
      nomad.run(on('d', 'report', { type: 'batch', namespace: 'payments' })),
      nomad.run(on('d', 'api')),
    ]);
    const berth = await serve({ moveSingleReplicas: true });
    const ask = (name) => berth.scaleIn('nomad', using(name, { count: 3, requireFit: false }));
    expect(namesIn(await ask('least_busy'))).toEqual(['c', 'd', 'a']);
    expect(namesIn(await ask('newest_create_index'))).toEqual(['d', 'c', 'b']);
    expect(namesIn(await ask('oldest_create_index'))).toEqual(['a', 'b', 'c']);
    expect(namesIn(await ask('empty_ignore_system'))).toEqual(['c', 'b']);
    const empty = await ask('empty');
    expect([empty.outcome, namesIn(empty)]).toEqual(['PARTIAL', ['c']]);

    // With requireFit, the jobs' own constraints keep d and a.
    const fitting = await berth.scaleIn('nomad', using('newest_create_index', { count: 3 }));
    expect(namesIn(fitting)).toEqual(['c', 'b']);

    await nomad.run(on('c', 'latecomer', { type: 'batch', namespace: 'payments' }));
    await eventually(() => ask('empty')).toMatchObject({
      outcome: 'NO_FIT',
      rejections: expect.arrayContaining([expect.objectContaining({ code: 'KEPT_BY_STRATEGY' })]),
    });
  });

  test('a token that misses a namespace gets an error, and never an empty node', async () => {
    await nomad.run(on('a', 'checkout', { namespace: 'payments' }));
    const narrow = await nomad.tokenWith(BERTH_RULES, 'namespace "payments" { policy = "deny" }');
    const berth = await serve({ token: narrow.SecretID });
    expect(await refusal(berth.scaleIn('nomad', using('empty', only('a'))))).toMatchObject({
      code: 'STALE_SNAPSHOT',
      message: expect.stringContaining('lacks read-job on namespace "payments"'),
    });
  });

  test('a batch job that lands on an empty node after the plan keeps it', async () => {
    const berth = await serve({ node_selector_strategy: 'empty' });
    const plan = await berth.scaleIn('nomad', only('b'));
    expect(namesIn(plan)).toEqual(['b']);
    await nomad.run(on('b', 'report', { type: 'batch', namespace: 'payments' }));
    await berth.execute(plan.id);
    await eventually(() => removalIn(berth, plan)).toMatchObject({ status: 'CANCELLED' });
    const node = await nomad.node('b');
    expect(node.SchedulingEligibility).toBe('eligible');
    expect(node.LastDrain?.Meta?.berth_decision_id).not.toBe(plan.id);
    expect(await nomad.placesOf('report')).toEqual(['b']);
  });

  test('a cancel ends the drain, restores eligibility, and spares the batch job', async () => {
    await nomad.run(job('report', { type: 'batch', namespace: 'payments' }));
    const [name] = await nomad.placesOf('report');
    const berth = await serve();
    const plan = await startRemoving(berth, name);
    await eventually(() => removalIn(berth, plan)).toMatchObject({
      status: 'RUNNING',
      waitingFor: expect.stringContaining('payments/report'),
    });
    await berth.cancel(plan.id);
    await eventually(() => removalIn(berth, plan)).toMatchObject({
      status: 'CANCELLED',
      followingUp: false,
    });
    expect(await nomad.node(name)).toMatchObject({
      Drain: false,
      SchedulingEligibility: 'eligible',
    });
    expect(await nomad.live()).toMatchObject([{ NodeName: name, DesiredStatus: 'run' }]);
  });

  test("an operator's drain is left alone, and holds the pool", async () => {
    await nomad.run(job('report', { type: 'batch' }));
    const [name] = await nomad.placesOf('report');
    const berth = await serve();
    const plan = await startRemoving(berth, name);
    await nomad.drain(name, { DrainSpec: { Deadline: 3600e9 }, Meta: { reason: 'kernel' } });
    const { DrainStrategy, LastDrain } = await nomad.node(name);
    await eventually(() => removalIn(berth, plan)).toMatchObject({
      status: 'FAILED',
      followingUp: false,
    });
    await eventually(async () => (await berth.scaleIn('nomad')).rejections).toContainEqual(
      expect.objectContaining({ code: 'POOL_UNSETTLED' }),
    );
    expect(await nomad.node(name)).toMatchObject({ Drain: true, DrainStrategy, LastDrain });
  });

  test('after kill -9 in mid-drain, another server carries on with the same drain', async () => {
    await nomad.run(job('report', { type: 'batch' }));
    const [name] = await nomad.placesOf('report');
    await nomad.runMovable(name, 'api');
    const world = await newWorld();
    const first = await spawnServer(world, configWith());
    const plan = await startRemoving(first, name);
    await first.kill();
    const { StartedAt, Meta } = (await nomad.node(name)).LastDrain;

    const second = await world.serve(configWith());
    expect(await removalIn(second, plan)).toMatchObject({ status: 'RUNNING' });
    await nomad.call('DELETE', '/job/report');
    await eventually(() => removalIn(second, plan)).toMatchObject({ status: 'AWAITING_CLIENT' });
    const node = await nomad.node(name);
    expect(node.LastDrain).toMatchObject({ Status: 'complete', StartedAt, Meta });
    expect(node.Events.slice(-2).map((event) => event.Message)).toEqual([
      'Node drain strategy set',
      'Node drain complete',
    ]);
    await expectMoved('api', name);
  });

  // This one goes last, since it takes a node away.
  test('a service moves, the node is handed over once its tasks stop, and then purged', async () => {
    await nomad.runMovable('d', 'checkout', { namespace: 'payments' });
    await nomad.run(on('d', 'logs', { type: 'system', stopSeconds: 4 }));
    const options = { node_selector_strategy: 'newest_create_index', node_purge: 'true' };
    const berth = await serve(options, {});
    const plan = await berth.scaleIn('nomad');
    expect(namesIn(plan)).toEqual(['d']);
    expect(plan.unchecked).toEqual([]);
    await berth.execute(plan.id);

    await until(async () => {
      const { Status, Meta } = (await nomad.node('d')).LastDrain ?? {};
      return Status === 'complete' && Meta?.berth_decision_id === plan.id;
    });
    expect(await nomad.placesOf('logs')).toEqual(['d']);
    await eventually(() => removalIn(berth, plan)).toMatchObject({ status: 'AWAITING_CLIENT' });
    expect((await nomad.live()).filter((row) => row.NodeName === 'd')).toEqual([]);
    await expectMoved('checkout', 'd');

    const { CreateIndex } = await nomad.node('d');
    await berth.report(plan.removals[0].id, 'SUCCEEDED');
    await eventually(() => removalIn(berth, plan)).toMatchObject({
      status: 'SUCCEEDED',
      waitingFor: expect.stringContaining('its machine to go'),
    });
    expect(await nomad.node('d')).toMatchObject({ Status: 'ready', CreateIndex });
    expect((await berth.scaleIn('nomad')).outcome).toBe('COOLING_DOWN');

    await nomad.terminate('d');
    await eventually(() => removalIn(berth, plan)).toMatchObject({ followingUp: false });
    expect(await nomad.idOf('d')).toBeUndefined();
  });
}
