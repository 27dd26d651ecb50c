import { policySchema } from '@berth/engine';
import { loadSetup } from '@berth/host';
import { parseInput, parseInventory, workloadSpecSchema } from '@berth/sdk';
import { node, vm, workload } from '@berth/testkit';
import { expect, test } from 'vitest';
import { runStream } from '../src/simulate/run.js';

const arrival = (name) => ({
  type: 'arrive',
  at: 0,
  tenant: null,
  workloads: [parseInput(workloadSpecSchema, vm(name, { nodeSelector: { tier: 'gold' } }))],
  keys: [name],
});

test("the policy's settings on nodes hold throughout a stream", async () => {
  const { registry } = await loadSetup({ env: {}, withoutClusters: true });
  const policy = policySchema.parse({ nodes: [{ id: 'a', labels: { tier: 'gold' } }] });
  const snapshot = parseInventory({ nodes: [node('a')], workloads: [workload('old', 'a')] });
  const events = [arrival('first'), { type: 'remove', workloadId: 'old' }, arrival('second')];
  const run = await runStream(snapshot, policy, () => registry.pluginsFor('place', policy), events);
  expect(run).toMatchObject({ placed: 2, refused: 0 });
});
