// The `berth` package carries the workspace's packages in dist/node_modules. There they find each
// other and their own files as they do in a clone, and npm neither fetches nor prunes them.
import { cpSync, existsSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { fail, root } from '../run.mjs';
import {
  derivedFields,
  readManifest,
  shippedPackages,
  writeManifest,
  type WorkspacePackage,
} from './workspace.js';

const STAGE = join(root, 'dist');
const NOT_NEEDED_TO_RUN = /^dist[/\\].*\.(tsbuildinfo|map|d\.ts)$/;

const unstage = () => rmSync(STAGE, { recursive: true, force: true });

unstage();
try {
  requireCurrentManifest();
  for (const found of shippedPackages()) copyPackage(found);
} catch (error) {
  unstage();
  fail(`Cannot pack Berth: ${(error as Error).message}`);
}

function requireCurrentManifest() {
  const manifest = readManifest(root);
  if (!isDeepStrictEqual(manifest, { ...manifest, ...derivedFields() })) {
    throw new Error('package.json is behind the workspace\'s packages. Run "npm run generate".');
  }
}

function copyPackage({ folder, manifest }: WorkspacePackage) {
  const { name, version, license, type, exports, imports, bin, files } = manifest;
  if (!files) throw new Error(`${name} has no "files" in its package.json. List what it ships.`);
  const target = join(STAGE, 'node_modules', name);
  const filter = (path: string) =>
    !NOT_NEEDED_TO_RUN.test(relative(folder, path)) && !isLeftOver(path);
  for (const entry of files.filter((pattern) => !pattern.startsWith('!'))) {
    cpSync(join(folder, entry), join(target, entry), { recursive: true, filter });
  }
  writeManifest(target, { name, version, license, type, exports, imports, bin });
}

/** tsc keeps the output of a source that has been deleted. */
function isLeftOver(path: string) {
  if (!path.endsWith('.js') || !existsSync(`${path}.map`)) return false;
  const { sources } = JSON.parse(readFileSync(`${path}.map`, 'utf8'));
  return sources.length === 1 && !existsSync(join(dirname(path), sources[0]));
}
