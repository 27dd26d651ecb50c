// Tests start hundreds of processes and threads, and Node would spend most of their time on finding
// and reading a thousand modules for each. So they run a bundled copy of the built packages. The copy
// has the checkout's layout, so that code which finds a file by its own address stays within it.
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join, relative } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build, type Plugin } from 'rolldown';
import { transformSync } from 'rolldown/utils';
import { shippedPackages, type WorkspacePackage } from '../../tools/scripts/packaging/workspace.js';
import { root } from '../../tools/scripts/run.mjs';

/** The first two find their own files at run time. The others are large, and seldom or never loaded. */
const LEFT_OUT = ['jsonc-parser', 'piscina', '@kubernetes/client-node', 'typescript'];

const TEST_SERVER = join(root, 'apps/api/test/support/serve.ts');

const OWN_ADDRESS = 'import.meta.url';
const RELATIVE_IMPORT = /(?<=(?:from |import[ (])')\.[^']+/g;

/** A package's exports, and what threads start from: a module with a default export, or with no importer. */
function entriesOf({ folder, manifest }: WorkspacePackage): string[] {
  const modules = readdirSync(join(folder, 'src'), { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.ts'))
    .map((file) => join(folder, 'dist', file.replace(/ts$/, 'js')))
    .filter(existsSync);
  const imported = new Set(
    modules.flatMap((path) =>
      (readFileSync(path, 'utf8').match(RELATIVE_IMPORT) ?? []).map((to) => join(path, '..', to)),
    ),
  );
  const exported = Object.values(manifest.exports as object).map((path) => join(folder, path));
  const startsThread = (path: string) =>
    !imported.has(path) || /^export default /m.test(readFileSync(path, 'utf8'));
  return [...new Set([...exported, ...modules.filter(startsThread)])];
}

/** Gives each module the address that it has in the copy, or its real one if it is a dependency's. */
const keepAddresses = (inCopy: (path: string) => string): Plugin => ({
  name: 'keep-addresses',
  transform: {
    filter: { code: OWN_ADDRESS },
    handler(code, path) {
      const address = path.includes('/node_modules/') ? path : inCopy(path);
      const define = { [OWN_ADDRESS]: JSON.stringify(pathToFileURL(address)) };
      return transformSync(path, code, { define }).code;
    },
  },
});

/** Returns the root of the copy. */
export async function bundleIn(parent: string): Promise<string> {
  const copy = join(parent, 'bundle');
  const inCopy = (path: string) => join(copy, relative(root, path));
  const packages = shippedPackages();
  await build({
    input: Object.fromEntries(
      [TEST_SERVER, ...packages.flatMap(entriesOf)].map((path) => [
        relative(root, path).slice(0, -3),
        path,
      ]),
    ),
    platform: 'node',
    external: LEFT_OUT,
    plugins: [keepAddresses(inCopy)],
    // Nest imports packages that are not installed, for features that Berth does not use.
    logLevel: 'silent',
    output: { dir: copy, keepNames: true, minify: { compress: false, mangle: false } },
  });
  mkdirSync(join(copy, 'node_modules/@berth'), { recursive: true });
  symlinkSync(join(root, 'node_modules'), join(parent, 'node_modules'));
  cpSync(join(root, 'package.json'), join(copy, 'package.json'));
  for (const { folder, manifest } of packages) {
    const assets = [
      'package.json',
      'dist/public',
      ...manifest.files!.filter((one) => one !== 'dist'),
    ];
    for (const path of assets.map((asset) => join(folder, asset)).filter(existsSync))
      cpSync(path, inCopy(path), { recursive: true });
    symlinkSync(inCopy(folder), join(copy, 'node_modules', manifest.name));
  }
  return copy;
}
