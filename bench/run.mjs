// Exits with 1 when a target is missed.
import { benchHistory } from './history.mjs';
import { benchLargePlan, benchStored } from './http.mjs';
import { benchScaleIn } from './scale-in.mjs';
import { benchScaleOut } from './scale-out.mjs';
import { benchSearch } from './search.mjs';

const search = await benchSearch();
const stored = await benchStored(search);
console.log();
const large = await benchLargePlan();
const scaleOut = await benchScaleOut();
const scaleIn = await benchScaleIn();
const history = await benchHistory();
process.exitCode = search.met && stored && large && scaleOut && scaleIn && history ? 0 : 1;
