// What a removal must never do to real work.
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { spawnServer } from '../../../apps/api/test/support/process.js';
import { eventually } from '../../../apps/api/test/support/world.js';
import { only, removalIn } from './support/berth.js';
import { until } from './support/cluster.js';
import { job, on } from './support/jobs.js';
import { holdingFirstDrain } from './support/proxy.js';

const DEADLINE_SECONDS = 3;

export function noHarmCases(nomad, { newWorld, configWith, serve, startRemoving }) {
  test.for(['runs', 'is killed in mid-drain'])(
    'three replicas with nowhere to go never fall below two, while Berth %s',
    async (fate) => {
      await nomad.run(on('a', 'api', { count: 3 }));
      await until(async () => (await nomad.live()).every((row) => row.DeploymentStatus?.Healthy));
      const config = configWith({ node_drain_deadline: `${DEADLINE_SECONDS}s` });
      const world = await newWorld();
      const first = await (fate === 'runs' ? world.serve(config) : spawnServer(world, config));

      expect((await first.scaleIn('nomad', only('a'))).outcome).toBe('NO_FIT');

      const stopWatching = nomad.watch('api');
      const plan = await startRemoving(first, 'a', { requireFit: false });
      if (fate !== 'runs') await first.kill();
      await sleep(3 * DEADLINE_SECONDS * 1000);
      const berth = fate === 'runs' ? first : await world.serve(config);
      await eventually(async () => (await removalIn(berth, plan)).status).not.toBe('RUNNING');
      const { status, failure } = await removalIn(berth, plan);
      if (status === 'FAILED') await eventually(() => nomad.placesOf('api')).toHaveLength(3);
      const counts = await stopWatching();

      expect(Math.min(...counts)).toBe(2);
      // Nomad's own records would show a stop that fell between two looks.
      const all = await nomad.get('/job/api/allocations');
      expect(all.filter((row) => row.DesiredStatus !== 'run')).toHaveLength(1);
      expect([status, failure]).toEqual([
        'FAILED',
        expect.stringContaining('no other node has room'),
      ]);
    },
  );

  /** Why the node stays, or the outcome if it does not. */
  async function verdictOn(berth, name, input = {}) {
    const plan = await berth.scaleIn('nomad', { ...only(name), ...input });
    const kept = plan.rejections.filter(({ code }) => code !== 'NODE_SELECTOR');
    return kept.map(({ message }) => message).join() || plan.outcome;
  }

  test("a database's host volume keeps its node, although another has one of that name", async () => {
    const Volumes = { v: { Name: 'v', Type: 'host', Source: 'data' } };
    await nomad.runMovable('worker', 'db', { nodePool: 'workers', group: { Volumes } });
    const berth = await serve();
    for (const requireFit of [true, false])
      expect(await verdictOn(berth, 'worker', { requireFit })).toContain('data in "data"');
    const trusting = await serve({ disposableVolumes: ['data'] });
    expect(await verdictOn(trusting, 'worker')).toBe('DECIDED');
    await nomad.stopJobs();
    expect(await verdictOn(berth, 'worker')).toContain('data in "data"');
  });

  test('metadata, ports, disk and node_max_allocs each keep a node whose work has nowhere to go', async () => {
    const berth = await serve({ disposableVolumes: ['data'] });
    const rack = { LTarget: '${meta.rack}', Operand: '=', RTarget: 'r1' };
    await nomad.runMovable('a', 'racked', { nodePool: 'all', constraints: [rack] });
    expect(await verdictOn(berth, 'a')).toContain('node affinity');

    const port = { Networks: [{ ReservedPorts: [{ Label: 'http', Value: 24680 }] }] };
    const {
      Disk: { DiskMB },
      Networks,
    } = (await nomad.node('small')).NodeResources;
    const addresses = Networks.filter(({ Mode }) => Mode === 'host').length;
    const disk = { EphemeralDisk: { SizeMB: Math.round(DiskMB * 0.6) } };
    const workers = { nodePool: 'workers' };
    for (const [why, group, count] of [
      // Nomad gives the port out once on each address of loopback.
      ['tcp/24680', port, addresses],
      ['disk_mib', disk, 1],
      ['limit of workloads', {}, 3],
    ]) {
      await nomad.stopJobs();
      await nomad.runMovable('worker', 'api', { ...workers, group });
      expect(await verdictOn(berth, 'worker')).toBe('DECIDED');
      await nomad.run(on('small', 'rival', { ...workers, group, count }));
      expect(await verdictOn(berth, 'worker')).toContain(why);
      const trial = { Job: on('small', 'trial', { ...workers, group }) };
      expect((await nomad.post('/job/trial/plan', trial)).FailedTGAllocs).toHaveProperty('main');
    }
  });

  test('an only replica, a sticky disk and an untested constraint each keep a node', async () => {
    const Networks = [{ DynamicPorts: [{ Label: 'http', HostNetwork: '${node.pool}' }] }];
    await nomad.run(on('c', 'solo'));
    await nomad.run(on('d', 'cache', { count: 2, group: { EphemeralDisk: { Sticky: true } } }));
    await nomad.runMovable('a', 'picky', { group: { Networks } });
    const berth = await serve();
    expect(await verdictOn(berth, 'c', { requireFit: false })).toContain('only replica');
    expect(await verdictOn(berth, 'd', { requireFit: false })).toContain('sticky disk');
    expect(await verdictOn(berth, 'a')).toContain('host network ${node.pool}');
  });

  test('an ordinary service moves one replica at a time, and its node is handed over', async () => {
    for (const name of ['b', 'c', 'd']) await nomad.setEligibility(name, 'ineligible');
    const group = { Services: [{ Name: 'api', Provider: 'nomad' }] };
    await nomad.run(job('api', { count: 3, group }));
    for (const name of ['b', 'c', 'd']) await nomad.setEligibility(name, 'eligible');
    const berth = await serve();
    const stopWatching = nomad.watch('api');
    const plan = await startRemoving(berth, 'a');
    await eventually(() => removalIn(berth, plan)).toMatchObject({ status: 'AWAITING_CLIENT' });
    expect(Math.min(...(await stopWatching()))).toBeGreaterThanOrEqual(2);
    expect((await nomad.placesOf('api')).filter((name) => name !== 'a')).toHaveLength(3);
  });

  test('a drain that reaches Nomad after its removal was cancelled is undone', async () => {
    const proxy = await holdingFirstDrain(nomad.url);
    const berth = await serve({ address: proxy.url, timeoutSeconds: 1 });
    const plan = await berth.scaleIn('nomad', only('b'));
    await berth.execute(plan.id);
    await eventually(() => removalIn(berth, plan)).toMatchObject({ status: 'AWAITING_CLIENT' });
    const cancelling = berth.cancel(plan.id);
    const isEligible = async () => (await nomad.node('b')).SchedulingEligibility === 'eligible';
    await until(isEligible);
    await until(async () => (await removalIn(berth, plan)).waitingFor?.includes('unanswered'));

    const before = await nomad.node('b');
    expect(await proxy.release()).toBe(200);
    await until(isEligible);
    const { LastDrain, ModifyIndex } = await nomad.node('b');
    expect([LastDrain.Meta.berth_decision_id, ModifyIndex > before.ModifyIndex]).toEqual([
      plan.id,
      true,
    ]);
    await cancelling;
  });
}
