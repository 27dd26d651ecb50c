// Runs the parts that are named, or all. Exits with 1 when a target is missed.
// Three parts take a value: soak=MINUTES, scale-out=FILE and history=DECISIONS.
import { resolve } from 'node:path';
import { cleanUp } from './clean-up.js';
import { benchHistory } from './history.js';
import { benchLargePlan, benchStored } from './http.js';
import { benchIntake } from './intake.js';
import { benchPlace } from './place.js';
import { benchScaleIn } from './scale-in.js';
import { benchScaleOut } from './scale-out.js';
import { benchSearch } from './search.js';
import { benchSoak } from './soak.js';
import { benchStore } from './store.js';
import { benchThroughput } from './throughput.js';

async function benchMoves() {
  await benchStored(await benchSearch());
  await cleanUp();
  await benchLargePlan();
}

const PARTS = new Map<string, (value?: string) => Promise<unknown>>([
  ['throughput', benchThroughput],
  ['store', benchStore],
  ['topsis', benchPlace],
  ['intake', benchIntake],
  ['soak', (minutes) => benchSoak(minutes ? Number(minutes) : undefined)],
  ['moves', benchMoves],
  ['scale-in', benchScaleIn],
  ['scale-out', (file) => benchScaleOut(file && resolve(process.env.INIT_CWD ?? '.', file))],
  ['history', (decisions) => benchHistory(decisions ? Number(decisions) : undefined)],
]);

const given = process.argv.slice(2);
const asked = (given.length > 0 ? given : [...PARTS.keys()]).map(
  (part) => part.split(/=(.*)/) as [name: string, value?: string],
);
const unknown = asked.find(([name]) => !PARTS.has(name));
if (unknown !== undefined) {
  console.error(`There is no part "${unknown[0]}". The parts are ${[...PARTS.keys()].join(', ')}.`);
  process.exit(1);
}
for (const [name, value] of asked) {
  console.log(`\n${name}`);
  await PARTS.get(name)!(value).finally(cleanUp);
}
