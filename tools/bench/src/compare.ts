// This checkout beside another that is built, in turns. The targets are for a comparison with 0.1.0.
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { cleanUp } from './clean-up.js';
import { connectClients } from './clients.js';
import { generateInventory } from './cluster.js';
import { REBALANCE } from './http.js';
import { INTAKES, intakesOn, reportIntakes } from './intake.js';
import { CLUSTER } from './search.js';
import { spawnServer, type Server } from './server.js';
import { LARGEST, snapshotsOf, USUAL } from './snapshots.js';
import { PLACEMENTS, report } from './throughput.js';
import { inTurns, judge, medianBy, timed } from './timing.js';

const TARGETS = { rate: 1.5, plan: 2 / 3, stall: 0.1, megabytes: 500 };
const PLACING = { rounds: 7, warmUps: 2 };
const PLANNING = { rounds: 101, warmUps: 30 };

type Pair = readonly [ours: Server, theirs: Server];

/** Prepares each server in turn, and then has their work alternate. */
async function alternate<Run>(
  servers: Pair,
  { rounds, warmUps }: typeof PLACING,
  prepare: (server: Server) => Promise<() => Promise<Run>>,
) {
  const works = [await prepare(servers[0]), await prepare(servers[1])];
  return (await inTurns(works, rounds, warmUps)) as [ours: Run[], theirs: Run[]];
}

async function comparePlacing(servers: Pair) {
  const [ours, theirs] = await alternate(servers, PLACING, async (server) => {
    await server.post(snapshotsOf('c', USUAL)());
    const { holdAndRelease } = await connectClients(server);
    return () => holdAndRelease(PLACEMENTS, 'c');
  });
  const ratio = report('Placing here', ours).rate / report('Placing there', theirs).rate;
  judge('The rate of placements', ratio, 'at least', TARGETS.rate);
}

async function comparePlanning(servers: Pair) {
  const [ours, theirs] = await alternate(servers, PLANNING, async ({ put, send }) => {
    await put('c', generateInventory(CLUSTER));
    return () => timed(() => send(REBALANCE, { name: 'bruteforce', most: 1 }));
  });
  if (!isDeepStrictEqual(ours[0]!.result, theirs[0]!.result))
    throw new Error('The two checkouts plan different moves');
  const [here, there] = [medianBy(ours, ({ ms }) => ms), medianBy(theirs, ({ ms }) => ms)];
  console.log(`A plan of one move: ${here.toFixed(1)} ms here, ${there.toFixed(1)} ms there`);
  judge('The time of a plan', here / there, 'at most', TARGETS.plan);
}

async function compareIntake(servers: Pair) {
  const [ours, theirs] = await alternate(servers, { rounds: INTAKES, warmUps: 0 }, (server) =>
    intakesOn(server, LARGEST),
  );
  const here = await reportIntakes('A push here', servers[0], ours);
  const there = await reportIntakes('A push there', servers[1], theirs);
  judge('The wait of a health check', here.stallMs / there.stallMs, 'at most', TARGETS.stall);
  judge('The wait of a placement', here.placingMs / there.placingMs, 'at most', TARGETS.stall);
  judge('The peak in MB', here.peak, 'at most', TARGETS.megabytes);
}

/** Each gets two fresh servers, with a Postgres each. */
function beside(compare: (servers: Pair) => Promise<void>) {
  return async (folder = '') => {
    const checkout = resolve(process.env.INIT_CWD ?? '.', folder);
    if (!folder || !existsSync(join(checkout, 'apps/cli/dist')))
      throw new Error('Give the folder of another checkout that is built, as in compare=../old');
    await compare([await spawnServer(), await spawnServer({ checkout })]).finally(cleanUp);
  };
}

export const COMPARISONS = new Map([
  ['compare-placing', beside(comparePlacing)],
  ['compare-planning', beside(comparePlanning)],
  ['compare-intake', beside(compareIntake)],
]);

export async function benchCompare(folder?: string) {
  for (const compare of COMPARISONS.values()) await compare(folder);
}
