// npm runs this before it packs the root, for `npm pack` and for an install from git alike.
//   --clean   removes what it laid out
import { realpathSync } from 'node:fs';
import { basename } from 'node:path';
import { stage, unstage } from './packaging/stage.mjs';
import { fail, root, run } from './run.mjs';

if (process.argv.includes('--clean')) unstage();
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
  try {
    stage();
  } catch (error) {
    fail(`Cannot pack Berth: ${error.message}`);
  }
}
