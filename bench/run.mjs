// Runs the parts that are named, or all. Exits with 1 when a target is missed.
import { benchHistory } from './history.mjs';
import { benchLargePlan, benchStored } from './http.mjs';
import { benchIntake } from './intake.mjs';
import { benchPlace } from './place.mjs';
import { benchScaleIn } from './scale-in.mjs';
import { benchScaleOut } from './scale-out.mjs';
import { benchSearch } from './search.mjs';
import { benchSoak } from './soak.mjs';
import { benchThroughput } from './throughput.mjs';

async function benchMoves() {
  const search = await benchSearch();
  return [search.met, await benchStored(search), await benchLargePlan()].every(Boolean);
}

const PARTS = new Map([
  ['throughput', benchThroughput],
  ['topsis', benchPlace],
  ['intake', benchIntake],
  ['soak', benchSoak],
  ['moves', benchMoves],
  ['scale-in', benchScaleIn],
  ['scale-out', benchScaleOut],
  ['history', benchHistory],
]);

const asked = process.argv.slice(2);
const unknown = asked.find((name) => !PARTS.has(name));
if (unknown !== undefined) {
  console.error(`There is no part "${unknown}". The parts are ${[...PARTS.keys()].join(', ')}.`);
  process.exit(1);
}
for (const name of asked.length > 0 ? asked : PARTS.keys()) {
  console.log(`\n${name}`);
  // A part with no target returns nothing.
  if ((await PARTS.get(name)()) === false) process.exitCode = 1;
}
