import fc from 'fast-check';
import { expect, it } from 'vitest';
import { whyNot } from '../src/index.js';
import { tally, workload, world } from './support/arbitraries.js';
import { pluginsOf } from './support/cluster.js';
import { evacuate, plain, rebalance } from './support/moves.js';
import { removed, scaling } from './support/scaling.js';

const strictOnly = (affinity) => affinity.filter(({ strict }) => strict);
/** So large that it is never fuller than a target, which would let a rebalance past a limit. */
const SOURCE = {
  id: 'source',
  cpuCores: 1e6,
  memoryMiB: 1e6,
  zone: 'own',
  extra: { gpu: 9 },
  labels: { leaves: 'yes' },
};

/** The world's first node is the only target. Preferences are left out, since they say nothing of fit. */
function arrange({ inventory, policy }, wanted, by, lifted) {
  const nodes = inventory.nodes.map((node, at) => ({
    ...node,
    ...(at > 0 && { status: 'cordoned' }),
    maxWorkloads: 3,
    taints: node.taints.filter(({ effect }) => effect === 'NoSchedule'),
  }));
  const { template: _, ...rest } = wanted;
  const spec = {
    ...rest,
    affinity: strictOnly(wanted.affinity),
    disks: wanted.disks.map(({ sizeGiB }) => ({ sizeGiB, storage: 'lvm' })),
  };
  const others = inventory.workloads.map((one) => ({
    ...one,
    pinned: true,
    affinity: strictOnly(one.affinity),
  }));
  const storages = [
    ...inventory.storages,
    { id: 'lvm', nodeIds: ['source'], totalGiB: 99, usedGiB: 20 },
  ];
  const rules = {
    ...policy,
    fit: { by },
    migration: { localDisks: true },
    // A container scheduler has no load limit, so its removals heed none.
    ...((lifted || by === 'requests') && { loadLimit: 'none' }),
  };
  const clusterWith = (source, workloads) =>
    scaling({ nodes: [...nodes, { ...SOURCE, ...source }], storages, workloads }, rules);
  return {
    spec,
    targetId: nodes[0].id,
    without: clusterWith({ status: 'cordoned' }, others),
    within: clusterWith({}, [...others, { ...spec, id: 'it', nodeId: 'source' }]),
  };
}

it('placement, evacuation, scale-in, why-not and whatIf agree on whether a workload fits a node', async () => {
  const given = {
    world,
    wanted: workload,
    by: fc.constantFrom('use', 'requests'),
    lifted: fc.boolean(),
  };
  const seen = await tally(given, 600, async ({ world: drawn, wanted, by, lifted }) => {
    const { spec, targetId, without, within } = arrange(drawn, wanted, by, lifted);
    const node = within.state.index.nodePosition(targetId);

    const [placement] = (await without.place({ ...spec, name: 'it' })).placements;
    const fits = placement?.compromises.length === 0;

    const { migrations } = await evacuate(within, ['source']);
    const answers = {
      evacuation: migrations.length === 1 && !migrations[0].rationale.includes('gives way'),
      scaleIn: removed(await within.scaleIn(1, { nodeSelector: SOURCE.labels })).length === 1,
    };

    // One that breaks a rule where it is has to move, and with no target it is not offered at all.
    const position = within.state.index.workloadPosition('it');
    const migrate = ({ whatIf }, { required }) => {
      answers.whatIf = whatIf.fits({ type: 'move', workload: position, node });
      return { moves: required ? [{ workload: position, node }] : [] };
    };
    const answer = await rebalance(within, {}, { strategy: { name: 'probe', migrate } });
    answers.whatIf ??= false;
    const plan = { kind: 'REBALANCE', request: { clusterId: 'c' }, answer };
    const [verdict] = await whyNot(within.context(), pluginsOf({ strategy: plain }), plan, {
      node,
      workload: 'it',
    });
    answers.whyNot = verdict.rules.length === 0;

    expect(answers).toEqual({ evacuation: fits, scaleIn: fits, whatIf: fits, whyNot: fits });
    return fits ? 'fits' : verdict.rules[0].code;
  });
  expect(seen.fits).toBeGreaterThan(80);
  expect(Object.keys(seen).length).toBeGreaterThan(12);
});
