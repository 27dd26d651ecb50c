import { existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fail, root, run } from './run.mjs';

const { packageManager } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
const prefix = join(root, 'node_modules', '.cache', packageManager);
const binDir = join(prefix, 'node_modules', '.bin');

/** Runs the pinned pnpm, so that Node and npm are all a newcomer needs. */
export function runPnpm(args, options) {
  return runWithPnpm(join(binDir, 'pnpm'), args, options);
}

/** Runs turbo, which has to find the pinned pnpm on PATH. */
export function runTurbo(args, options) {
  return runWithPnpm(join(root, 'node_modules', '.bin', 'turbo'), args, options);
}

function runWithPnpm(program, args, options) {
  if (!existsSync(join(binDir, 'pnpm'))) installPnpm();
  const env = {
    PATH: [binDir, join(root, 'node_modules', '.bin'), process.env.PATH].join(delimiter),
    TURBO_TELEMETRY_DISABLED: '1',
    npm_config_update_notifier: 'false',
    // pnpm inherits the level of `npm run -s`, which would hide its errors too.
    npm_config_loglevel: 'info',
  };
  return run(program, args, { ...options, env });
}

/** Kept in the clone, because npx would ask the registry at every run. */
function installPnpm() {
  const flags = ['--no-save', '--no-audit', '--no-fund', '--loglevel=error'];
  if (!run('npm', ['install', '--prefix', prefix, ...flags, packageManager], { quiet: true })) {
    fail(`Could not install ${packageManager}. The first run needs to reach the npm registry.`);
  }
}
