// Three replicas on one Postgres, under load and faults. See docs/contributing/fault-suite.md.
import { randomInt } from 'node:crypto';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Dice } from '@berth/testkit';
import { InvalidArgumentError, program } from 'commander';
import { Balancer } from './balancer.js';
import { judge } from './checks.js';
import { gather, readBack, waitForActions } from './evidence.js';
import { Failovers } from './failover.js';
import { Load } from './load.js';
import { Observer } from './observer.js';
import { formatReport } from './report.js';
import { Rig } from './rig.js';
import { Storm } from './storm.js';

const matching = (pattern: RegExp, wanted: string) => (text: string) => {
  if (!pattern.test(text)) throw new InvalidArgumentError(`It must be ${wanted}.`);
  return Number(text);
};

const { minutes, seed, failoversOnly, verbose } = program
  .name('npm run faults --')
  .option(
    '--minutes <n>',
    'how long faults go on; each kind strikes at least once',
    matching(/^\d+(\.\d+)?$/, 'a number, 0 or more'),
    5,
  )
  .option(
    '--seed <n>',
    'draws the load and the faults',
    matching(/^\d{1,9}$/, 'a whole number of up to 9 digits'),
    randomInt(1_000_000),
  )
  .option('--failovers-only', 'skip all but the two failovers of Postgres')
  .option('--verbose', 'name each fault as it strikes')
  .parse()
  .opts<{ minutes: number; seed: number; failoversOnly?: true; verbose?: true }>();

const seconds = () => (performance.now() / 1000).toFixed(1);
const say = (text: string) => verbose && console.log(`${seconds().padStart(6)} s  ${text}`);

async function weatherStorm(rig: Rig, balancer: Balancer) {
  const load = new Load(balancer, rig.backends, new Dice(seed + 1));
  const storm = new Storm(rig, balancer, new Dice(seed + 2), say);
  const observer = new Observer(rig);
  observer.start();
  load.start();
  await storm.rage(minutes * 60_000);
  say('The faults are over');
  await load.stop();
  say('The clients have finished');
  const [stored] = await Promise.all([
    readBack(load, balancer).finally(() => say('The decisions are read back')),
    waitForActions(rig),
  ]);
  await observer.stop();
  return gather({ rig, load, observer, storm, balancer, stored });
}

/** The failovers come last, since the second loses what the storm's checks look for. */
async function run(rig: Rig) {
  await rig.start();
  const balancer = new Balancer(rig.replicas, new Dice(seed));
  const record = failoversOnly ? undefined : await weatherStorm(rig, balancer);
  const verdicts = record ? judge(record) : [];
  const failovers = new Failovers(rig, balancer);
  say('A failover to a synchronous standby');
  verdicts.push(await failovers.toSynchronousStandby());
  say('A failover to a lagging standby');
  verdicts.push(await failovers.toLaggingStandby());
  say('The failovers are over');
  return { record, verdicts };
}

const folder = await mkdtemp(join(tmpdir(), 'berth-faults-'));
const rig = new Rig(folder);
const interrupted = new Promise<never>((_, reject) => {
  for (const signal of ['SIGINT', 'SIGTERM'])
    process.on(signal, () => reject(new Error(`Stopped by ${signal}`)));
});

console.log(`Fault suite: 3 replicas, seed ${seed}`);
let passed = false;
try {
  const { record, verdicts } = await Promise.race([run(rig), interrupted]);
  console.log(formatReport(record?.faults ?? [], verdicts));
  passed = verdicts.every(({ problems }) => problems.length === 0);
  if (!passed && record) await writeFile(join(folder, 'record.json'), JSON.stringify(record));
} catch (error) {
  console.error(error);
  for (const { mishaps } of rig.replicas) for (const line of mishaps) console.error(line);
} finally {
  await rig.close();
}
if (passed) await rm(folder, { recursive: true, force: true });
console.log(
  passed ? `Passed in ${seconds()} s.` : `Failed. The logs and the data are in ${folder}.`,
);
// After a failure, clients may still be retrying.
process.exit(passed ? 0 : 1);
