// Packs each public package alone, into the folder given or else the current one. It takes pnpm,
// which turns `workspace:` ranges into real ones and adds the licence.
import { resolve } from 'node:path';
import { publicPackages } from './packaging/workspace.js';
import { runPnpm } from './pnpm.mjs';
import { fail, say } from './run.mjs';

const destination = resolve(process.env.INIT_CWD ?? '.', process.argv[2] ?? '.');
const filters = publicPackages().map(({ manifest }) => `--filter=${manifest.name}`);
if (!runPnpm([...filters, 'pack', '--pack-destination', destination], { quiet: true })) {
  fail('Could not pack the packages.');
}
say(`Packed ${filters.length} packages in ${destination}`);
