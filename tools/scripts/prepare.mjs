// npm runs this before it packs the root, for `npm pack` and for an install from git alike.
//   --clean   removes what it laid out
import { realpathSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { root, run } from './run.mjs';

if (process.argv.includes('--clean')) rmSync(join(root, 'dist'), { recursive: true, force: true });
else if (!isInstallingOwnDependencies()) prepare();

/** Package managers run `prepare` then too, and the build itself starts with such an install. */
function isInstallingOwnDependencies() {
  const { npm_execpath = '', npm_command, npm_config_global, INIT_CWD = '.' } = process.env;
  if (basename(npm_execpath).startsWith('pnpm')) return true;
  const isHere = realpathSync(INIT_CWD) === realpathSync(root);
  return isHere && npm_command === 'install' && npm_config_global !== 'true';
}

function prepare() {
  // These are meant for the command that is packing, and would misdirect the build's own installs.
  for (const setting of ['global', 'location', 'prefix', 'dry_run', 'json', 'omit']) {
    delete process.env[`npm_config_${setting}`];
  }
  if (!run(process.execPath, ['tools/scripts/setup.mjs'])) process.exit(1);
  const stage = ['--import=tsx', 'tools/scripts/packaging/stage.ts'];
  if (!run(process.execPath, stage)) process.exit(1);
}
