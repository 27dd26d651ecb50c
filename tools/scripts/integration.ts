// Runs the suites in tests/integration/, in a network namespace that has nothing but loopback.
//   --install   only installs their programs, from conda-forge
//   ARGUMENTS   go to vitest, such as tests/integration/nomad
import { spawnSync } from 'node:child_process';
import { installPrefix, missingFor, SUITES, type Suite } from '../../tests/integration/programs.js';
import { installFromCondaForge } from './conda.mjs';
import { fail, run, say } from './run.mjs';

const LOOPBACK_ONLY = ['sh', '-c', 'ip link set lo up && exec "$@"', 'sh'];
/** Anyone but root needs a user namespace first, and keeps their own id for Postgres's sake. */
const UNSHARE =
  process.getuid?.() === 0 ? ['--net'] : ['--net', '--map-current-user', '--keep-caps'];

const suites = Object.keys(SUITES) as Suite[];
const args = process.argv.slice(2);
if (args[0] === '--install') install();
else test();

function install() {
  if (suites.flatMap(missingFor).length === 0) return;
  const packages = Object.values(SUITES).flatMap((suite) => suite.packages);
  if (!installFromCondaForge(installPrefix(), packages))
    fail(`Could not install ${packages.join(', ')} from conda-forge. Is micromamba installed?`);
}

function obstacleTo(suite: Suite) {
  const missing = missingFor(suite);
  if (missing.length > 0)
    return `it needs ${missing.join(', ')}, which "npm run integration -- --install" installs`;
  const { status } = spawnSync('unshare', [...UNSHARE, ...LOOPBACK_ONLY, 'true']);
  return status === 0 ? undefined : 'it needs Linux, ip, and the right to run "unshare --net"';
}

function test() {
  const obstacles = suites.map((suite) => [suite, obstacleTo(suite)]);
  const leftOut = obstacles.filter(([, obstacle]) => obstacle);
  const notes = leftOut.map(([suite, why]) => `The ${suite} suite is left out: ${why}.`).join('\n');
  if (notes && process.env.BERTH_REQUIRE_INTEGRATION) fail(notes);

  const vitest = [
    process.execPath,
    'node_modules/vitest/vitest.mjs',
    'run',
    '--config=tests/integration/vitest.config.ts',
    ...leftOut.map(([suite]) => `--exclude=tests/integration/${suite}/**`),
    ...args,
  ];
  const passed =
    leftOut.length === obstacles.length ||
    run('unshare', [...UNSHARE, ...LOOPBACK_ONLY, ...vitest]);
  if (notes) say(notes);
  if (!passed) process.exit(1);
}
