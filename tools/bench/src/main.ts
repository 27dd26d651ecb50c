// Runs the parts that are named, or all. Exits with 1 when a target is missed.
// Some parts take a value: soak=MINUTES, plans=FILE, plans-with-rules=SEED, week=SEEDS,
// scale-out=FILE, cost=FILE, consolidate=FILE, autoscaling=SEEDS, failover=SEED, history=DECISIONS and compare=CHECKOUT.
import { resolve } from 'node:path';
import { benchAutoscaling } from './autoscaling.js';
import { cleanUp } from './clean-up.js';
import { benchCompare, COMPARISONS } from './compare.js';
import { benchConsolidation, benchConsolidationGrowth } from './consolidate.js';
import { benchFailover } from './failover.js';
import { benchFairness } from './fairness/fairness.js';
import { benchFindings } from './findings.js';
import { benchHistory } from './history.js';
import { benchLargePlan, benchStored } from './http.js';
import { benchIntake } from './intake.js';
import { benchPlace } from './place.js';
import { benchPlans } from './plans.js';
import { benchPlansWithRules } from './plans-with-rules.js';
import { benchRelieve } from './relieve.js';
import { benchScaleIn } from './scale-in.js';
import { benchScaleOut } from './scale-out.js';
import { benchScaleOutCost } from './scale-out-cost.js';
import { benchSearch } from './search.js';
import { benchSoak } from './soak.js';
import { benchStore } from './store.js';
import { benchThroughput } from './throughput.js';
import { benchWeek } from './week.js';

async function benchMoves() {
  await benchStored(await benchSearch());
  await cleanUp();
  await benchLargePlan();
}

const PARTS = new Map<string, (value?: string) => Promise<unknown>>([
  ['throughput', benchThroughput],
  ['compare', benchCompare],
  ...COMPARISONS,
  ['store', benchStore],
  ['topsis', benchPlace],
  ['intake', benchIntake],
  ['soak', (minutes) => benchSoak(minutes ? Number(minutes) : undefined)],
  ['moves', benchMoves],
  ['plans', (file) => benchPlans(file && resolve(process.env.INIT_CWD ?? '.', file))],
  ['plans-with-rules', (seed) => benchPlansWithRules(seed ? Number(seed) : undefined)],
  ['relieve', benchRelieve],
  ['week', (seeds) => benchWeek(seeds?.split(',').map(Number))],
  ['scale-in', benchScaleIn],
  ['scale-out', (file) => benchScaleOut(file && resolve(process.env.INIT_CWD ?? '.', file))],
  ['cost', (file) => benchScaleOutCost(file && resolve(process.env.INIT_CWD ?? '.', file))],
  ['consolidate', (file) => benchConsolidation(file && resolve(process.env.INIT_CWD ?? '.', file))],
  ['consolidate-growth', benchConsolidationGrowth],
  ['autoscaling', (seeds) => benchAutoscaling(seeds?.split(',').map(Number))],
  ['findings', benchFindings],
  ['fairness', (loads) => benchFairness(loads?.split(','))],
  ['failover', (seed) => benchFailover(seed ? Number(seed) : undefined)],
  ['history', (decisions) => benchHistory(decisions ? Number(decisions) : undefined)],
]);

// The simulated weeks take too long to be part of every run, and a comparison needs another checkout.
const ON_REQUEST = ['week', 'autoscaling', 'compare', ...COMPARISONS.keys()];
const given = process.argv.slice(2);
const asked = (
  given.length > 0 ? given : [...PARTS.keys()].filter((name) => !ON_REQUEST.includes(name))
).map((part) => part.split(/=(.*)/) as [name: string, value?: string]);
const unknown = asked.find(([name]) => !PARTS.has(name));
if (unknown !== undefined) {
  console.error(`There is no part "${unknown[0]}". The parts are ${[...PARTS.keys()].join(', ')}.`);
  process.exit(1);
}
for (const [name, value] of asked) {
  console.log(`\n${name}`);
  await PARTS.get(name)!(value).finally(cleanUp);
}
