import { priorityFlavorPool } from '@berth/strategy-priority-flavor-pool';
import { scaleOutWith } from '@berth/testkit';
import { expect, test } from 'vitest';
import { runsLongTests } from '../../support/long.js';
import { until } from './support/cluster.js';
import { connect } from './support/connect.js';
import { HELD_PORTS, seededJobs } from './support/constraint-pairs.js';
import { on } from './support/jobs.js';

const SEED = Number(process.env.BERTH_AGREEMENT_SEED ?? 1);
const CONFIGURATION = '/operator/scheduler/configuration';

const holder = (name, Value, HostNetwork = 'ipv4') =>
  on(name, `holder-${name}-${Value}`, {
    group: { Networks: [{ ReservedPorts: [{ Label: 'http', Value, HostNetwork }] }] },
  });

async function inBatches(items, action) {
  const results = [];
  for (let start = 0; start < items.length; start += 20)
    results.push(...(await Promise.all(items.slice(start, start + 20).map(action))));
  return results;
}

export function constraintCases(nomad) {
  async function pauseScheduler(PauseEvalBroker) {
    const { SchedulerConfig } = await nomad.get(CONFIGURATION);
    await nomad.post(CONFIGURATION, { ...SchedulerConfig, PauseEvalBroker });
  }

  async function setMeta([name, Meta]) {
    await nomad.post(`/client/metadata?node_id=${await nomad.idOf(name)}`, { Meta });
    const keys = Object.keys(Meta).filter((key) => Meta[key] !== null);
    await until(async () => {
      const node = await nomad.node(name);
      return keys.every((key) => key in node.Meta);
    });
  }

  /** How many of a job's allocations Nomad's scheduler would find no node for. */
  async function refusedByNomad({ Job }) {
    const { FailedTGAllocs } = await nomad.post(`/job/${Job.ID}/plan`, { Job });
    return FailedTGAllocs?.main ? FailedTGAllocs.main.CoalescedFailures + 1 : 0;
  }

  test.runIf(runsLongTests)(
    'on 200 pairs of a job and its nodes, Berth and the scheduler agree on what fits',
    async () => {
      const { metaByNode, pairs } = seededJobs(SEED, 200);
      const [first, second] = HELD_PORTS;
      const holders = [
        holder('a', first),
        holder('b', first),
        holder('b', second),
        holder('c', second, 'inner'),
      ];
      await Promise.all([...metaByNode.map(setMeta), ...holders.map((one) => nomad.run(one))]);
      await inBatches(
        pairs.filter(({ runsAlready }) => runsAlready),
        ({ Job }) => nomad.run({ ...Job, TaskGroups: [{ ...Job.TaskGroups[0], Count: 1 }] }),
      );

      // The jobs block while no node is eligible, and stay blocked while the scheduler is paused.
      const names = (await nomad.get('/nodes'))
        .filter(({ Status }) => Status === 'ready')
        .map(({ Name }) => Name);
      await inBatches(names, (name) => nomad.setEligibility(name, 'ineligible'));
      await inBatches(pairs, ({ Job }) => nomad.post('/jobs', { Job }));
      await until(async () => {
        const blocked = await nomad.get('/evaluations?status=blocked');
        const ids = new Set(blocked.map(({ JobID }) => JobID));
        return pairs.every(({ Job }) => ids.has(Job.ID));
      });
      await pauseScheduler(true);
      let snapshot;
      let refusals;
      try {
        await inBatches(names, (name) => nomad.setEligibility(name, 'eligible'));
        snapshot = await (await connect(nomad.options)).read();
        refusals = await inBatches(pairs, refusedByNomad);
      } finally {
        await inBatches(pairs, ({ Job }) => nomad.call('DELETE', `/job/${Job.ID}?purge=true`));
        await pauseScheduler(false);
      }

      const verdicts = [];
      for (const [at, pair] of pairs.entries()) {
        const pending = snapshot.pending.filter(({ labels }) => labels.job === pair.Job.ID);
        expect(pending).toHaveLength(
          pair.Job.TaskGroups[0].Count - Number(pair.runsAlready ?? false),
        );
        const { unhoused, unchecked } = await scaleOutWith(priorityFlavorPool, {
          inventory: { ...snapshot, pending },
        });
        expect(unchecked).toEqual([]);
        verdicts.push({ ...pair, byBerth: unhoused.length, byNomad: refusals[at] });
      }
      const disagreements = verdicts.filter(({ byBerth, byNomad }) => byBerth !== byNomad);
      expect(disagreements.map((one) => JSON.stringify(one))).toEqual([]);

      const mix = ['attributes', 'distinct', 'ports', 'volumes'].map((subject) => {
        const own = verdicts.filter((one) => one.subject === subject);
        return {
          subject,
          pairs: own.length,
          fits: own.filter(({ byNomad }) => byNomad === 0).length,
        };
      });
      console.info('Nomad agrees on 200 pairs:', JSON.stringify(mix));
      expect(mix.filter((one) => one.fits < 0.2 * one.pairs || one.fits > 0.8 * one.pairs)).toEqual(
        [],
      );
    },
  );
}
