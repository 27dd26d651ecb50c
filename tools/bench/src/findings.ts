// What findings cost: in the engine as a cluster grows, and to the placements of a server.
import { setTimeout as sleep } from 'node:timers/promises';
import * as engine from '@berth/engine';
import { parseInput, parseInventory } from '@berth/sdk';
import { connectClients } from './clients.js';
import { generateInventory, withStorages } from './cluster.js';
import { connect, startPostgres } from './in-process.js';
import { spawnServer } from './server.js';
import { snapshotsOf, USUAL } from './snapshots.js';
import { cpuTime, inTurns, judge, medianBy, timed } from './timing.js';

const TARGETS = { growth: 15, rate: 0.9 };
const [ROUNDS, PLACEMENTS] = [7, 3000];
const NO_FILTERS = {
  runner: new engine.InlineRunner({ strategies: new Map(), filters: new Map() }),
  filters: [],
};

/** Each call works on a new state, as it does after each poll. */
export function findingsIn(inventory: unknown, written: object = {}) {
  const [snapshot, policy] = [parseInventory(inventory), parseInput(engine.policySchema, written)];
  return () => {
    const state = new engine.ClusterState(new engine.SnapshotIndex(snapshot), 0);
    return engine.findingsOf({ state, policy, now: 0, tenant: null }, NO_FILTERS);
  };
}

const roomy = (nodes: number) => withStorages(generateInventory({ nodes, workloads: 30 * nodes }));

/** A sixth of the workloads are kept apart in threes, a sixth select a rack, and all have a shared disk. */
function withRules(nodes: number) {
  const inventory = roomy(nodes);
  const rackOf = (nodeId: string) => ({ rack: nodeId.at(-1)! });
  return {
    ...inventory,
    nodes: inventory.nodes.map((node) => ({ ...node, labels: rackOf(node.id) })),
    workloads: inventory.workloads.map((workload, at) => ({
      ...workload,
      disks: [{ sizeGiB: 20, storage: 'shared' }],
      ...(at % 6 === 0 && { affinity: [{ group: `g${Math.floor(at / 18)}`, mode: 'apart' }] }),
      ...(at % 6 === 1 && { nodeSelector: rackOf(workload.nodeId) }),
    })),
  };
}

/** Each node has 12 GiB that is not promised, so no large workload has anywhere to restart. */
function full(nodes: number) {
  const inventory = roomy(nodes);
  const byNode = engine.groupBy(inventory.workloads, ({ nodeId }) => nodeId);
  const promised = (id: string) =>
    (byNode.get(id) ?? []).reduce((sum, one) => sum + one.memoryMiB, 0);
  return {
    ...inventory,
    nodes: inventory.nodes.map((node) => ({ ...node, memoryMiB: promised(node.id) + 12 * 1024 })),
  };
}

async function benchGrowth() {
  for (const [name, generate] of Object.entries({ roomy, 'with rules': withRules, full })) {
    const works = [USUAL.nodes / 10, USUAL.nodes].map((nodes) => findingsIn(generate(nodes)));
    const runs = await inTurns(
      works.map((work) => () => cpuTime(work)),
      5,
      2,
    );
    const [small, large] = runs.map((times) => medianBy(times, ({ ms }) => ms)) as [number, number];
    const found = `${runs[1]![0]!.result.length} findings`;
    judge(
      `${name}, ${found}: from ${small.toFixed(0)} ms to ${large.toFixed(0)} ms`,
      large / small,
      'at most',
      TARGETS.growth,
    );
  }
}

async function benchPlacements() {
  const postgres = await startPostgres();
  const server = await spawnServer({ databaseUrl: postgres.url });
  const sql = await connect(postgres.url);
  const { holdAndRelease } = await connectClients(server);
  await server.post(snapshotsOf('c', USUAL)());

  const placing = async () => (await timed(() => holdAndRelease(PLACEMENTS, 'c'))).ms;
  // The server checks no cluster whose lease another replica seems to hold.
  const alone = async () => {
    await sql(`INSERT INTO leases VALUES ('check', 'c', gen_random_uuid(), now() + '1 hour', false)
      ON CONFLICT (kind, id) DO UPDATE SET owner = excluded.owner, expires_at = excluded.expires_at`);
    return placing().finally(() => sql("DELETE FROM leases WHERE kind = 'check'"));
  };
  const watched = async () => {
    let isPlacing = true;
    const done = placing().finally(() => (isPlacing = false));
    while (isPlacing) {
      await server.send('{ findings(clusterId: "c") { code message } }');
      await Promise.race([done, sleep(1000)]);
    }
    return done;
  };
  // Each kind goes first as often as the other. Times are summed, since a median would hide the few rounds with an assessment.
  const times = await inTurns([alone, watched, watched, alone], ROUNDS, 1);
  const [a, b, c, d] = times.map((ms) => ms.reduce((sum, one) => sum + one, 0));
  const ratio = (a! + d!) / (b! + c!);
  judge(
    'The rate of placements beside findings, over that without',
    ratio,
    'at least',
    TARGETS.rate,
  );
}

export async function benchFindings(): Promise<void> {
  await benchGrowth();
  await benchPlacements();
}
