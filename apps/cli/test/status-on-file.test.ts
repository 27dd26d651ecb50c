import { afterAll, expect, test } from 'vitest';
import { GiB, guest, node } from '../../../packages/engine/test/support/builders.js';
import { Workspace } from './berth.js';

const NAMES = ['a', 'b', 'c', 'd', 'e', 'f', 'g'];
const clusterOf = (memoryGiB) => ({
  nodes: NAMES.map((name) => node(`id-${name}`, { name })),
  workloads: NAMES.map((name) => guest(`on-${name}`, `id-${name}`, { memoryMiB: memoryGiB * GiB })),
});
const workspace = new Workspace({ 'roomy.json': clusterOf(30), 'tight.json': clusterOf(40) });
afterAll(() => workspace.remove());

test.concurrent.each([
  ['status --inventory roomy.json --fail-on info', 0, /^roomy.json: nothing needs attention\.\n$/],
  [
    'status --inventory tight.json --fail-on warning',
    2,
    /^tight.json: 7 findings\n\nWARNING NO_FAILOVER\n( {2}If . failed.*\n){5} {2}Fix: .*\n {2}and 2 more findings/,
  ],
  ['scenario --inventory roomy.json --lose a --growth 20%', 2, /^1 workload would have no node/],
  [
    'scenario --inventory tight.json --add 1 --cpu 16 --memory 64GiB --like a',
    0,
    /Nothing would need attention/,
  ],
  ['scenario --inventory tight.json --growth 20', 1, /Give a percentage/],
  ['scenario --inventory tight.json --add 2', 1, /with --cpu and --memory/],
  ['scenario --inventory tight.json --lose z', 1, /--lose: the cluster has no node "z"/],
])('berth %s', async (command, code, output) => {
  const ended = await workspace.run(command);
  expect([ended.code, ended.stdout + ended.stderr]).toEqual([code, expect.stringMatching(output)]);
});
