// Applies the changesets, then brings along what changesets does not know of.
import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import semver from 'semver';
import { readManifest, updateRootManifest } from './packaging/workspace.js';
import { fail, root, run } from './run.mjs';

/** In a plugin's source, or in the package.json of an example outside the workspace. */
const SDK_RANGE = /(?<=sdk(?::| =) '|"@berth\/[\w-]+": ")\^[\d.]+(?=['"])/g;

const sdkVersion = () => readManifest(join(root, 'packages', 'sdk')).version;

const before = sdkVersion();
if (!run(join(root, 'node_modules', '.bin', 'changeset'), ['version'])) process.exit(1);
updateRootManifest();
moveSdkRanges(before, sdkVersion());

/** A plugin states in its source which SDKs it suits, and Berth does not load it with another. */
function moveSdkRanges(oldVersion: string, newVersion: string) {
  const search = ['grep', '-lzF', 'sdk', '--', ':!*CHANGELOG.md', ':!tests/compat/baseline'];
  const { status, stdout } = spawnSync('git', search, { cwd: root, encoding: 'utf8' });
  if (status !== 0) fail(`Could not search with git. Make each sdk range allow ${newVersion}.`);
  const lapses = (range: string) =>
    semver.satisfies(oldVersion, range) && !semver.satisfies(newVersion, range);
  for (const file of stdout.split('\0').filter(Boolean)) {
    const text = readFileSync(join(root, file), 'utf8');
    const moved = text.replace(SDK_RANGE, (range) => (lapses(range) ? `^${newVersion}` : range));
    if (moved !== text) writeFileSync(join(root, file), moved);
  }
}
