// Exits with 1 when a target is missed.
import { benchLargePlan, benchStored } from './http.mjs';
import { benchSearch } from './search.mjs';

const search = await benchSearch();
const stored = await benchStored(search);
console.log();
const large = await benchLargePlan();
process.exitCode = search.met && stored && large ? 0 : 1;
