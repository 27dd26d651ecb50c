import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { root } from '../../tools/scripts/run.mjs';
import {
  needsOf,
  publicPackages,
  readManifest,
  shippedPackages,
} from '../../tools/scripts/packaging/workspace.js';
import { runsLongTests } from '../support/long.js';
import {
  folderWith,
  npxBerth,
  removeScratch,
  repositoryOfHead,
  run,
  whileServing,
} from './outside.js';

const INVENTORY = `nodes:
  - { id: idle, cpuCores: 16, memoryMiB: 65536 }
  - { id: busy, cpuCores: 16, memoryMiB: 65536 }
workloads:
  - { id: 100, nodeId: busy, cpuCores: 4, memoryMiB: 16384 }
  - { id: 101, nodeId: busy, cpuCores: 4, memoryMiB: 16384 }
`;
const SIZE = ['--cpu', '2', '--memory', '4GiB', '--json'];
const NOT_TO_SHIP = /(^|\/)(src|test|\.turbo)\/|\.(tsbuildinfo|map)$|(?<!\.d)\.tsx?$/;

/** A step that several tests need. It starts when the first one asks. */
function shared(step) {
  let result;
  return () => (result ??= step());
}

const filesIn = async (tarball) =>
  (await run(root, 'tar', '-tzf', tarball))
    .trim()
    .replace(/^package\//gm, '')
    .split('\n');

const lockedIn = (folder) =>
  Object.entries(JSON.parse(readFileSync(join(folder, 'package-lock.json'), 'utf8')).packages);

const workTree = async () => ({
  entries: readdirSync(root),
  manifest: readManifest(root),
  status: existsSync(join(root, '.git')) && (await run(root, 'git', 'status', '--porcelain')),
});

const packed = shared(async () => {
  const folder = folderWith('packed');
  const before = await workTree();
  const [{ filename }] = JSON.parse(
    await run(root, 'npm', 'pack', '--json', '--pack-destination', folder),
  );
  return { tarball: join(folder, filename), before, after: await workTree() };
});

/** Each public package's tarball, by name. */
const packedAlone = shared(async () => {
  // That may rewrite the files which this reads.
  await packed();
  const folder = folderWith('packed-alone');
  await run(root, join(root, 'node_modules/.bin/tsx'), 'tools/scripts/pack-packages.ts', folder);
  const fileOf = ({ name, version }) => `${name.slice(1).replace('/', '-')}-${version}.tgz`;
  return new Map(
    publicPackages().map(({ manifest }) => [manifest.name, join(folder, fileOf(manifest))]),
  );
});

async function install(name, source) {
  const folder = folderWith(name, { 'package.json': '{}' });
  await run(folder, 'npm', 'install', source);
  writeFileSync(join(folder, 'lab.yaml'), INVENTORY);
  return folder;
}

const installs = {
  'the tarball': shared(async () => install('from-tarball', (await packed()).tarball)),
  ...(runsLongTests && {
    git: shared(async () =>
      install('from-git', `git+${pathToFileURL(await repositoryOfHead()).href}`),
    ),
  }),
};

function withNeeds(names) {
  const manifests = new Map(publicPackages().map(({ manifest }) => [manifest.name, manifest]));
  const all = new Set(names);
  for (const name of all) {
    for (const [need] of needsOf(manifests.get(name))) if (manifests.has(need)) all.add(need);
  }
  return [...all];
}

const example = shared(async () => {
  const folder = folderWith('bin-packing');
  const filter = (path) => !/[/\\](node_modules|dist)$/.test(path);
  cpSync(join(root, 'examples', 'bin-packing'), folder, { recursive: true, filter });
  const tarballs = await packedAlone();
  const needed = withNeeds(['@berth/sdk', '@berth/testkit']).map((name) => tarballs.get(name));
  await run(folder, 'npm', 'install', '--save-dev', ...needed);
  return { folder, testOutput: await run(folder, 'npm', 'test') };
});

// The slow steps run side by side, and a failure shows in the tests that wait for it.
beforeAll(() => {
  for (const step of [...Object.values(installs), example]) step().catch(() => {});
});
afterAll(removeScratch);

describe.for(Object.entries(installs))('installed from %s', ([, installed]) => {
  test('Berth needs no @berth package from a registry', async () => {
    const paths = lockedIn(await installed()).map(([path]) => path);
    expect(paths).toContain('node_modules/berth');
    expect(paths.filter((path) => path.includes('@berth/'))).toEqual([]);
  });

  test('it places a VM on a file', async () => {
    const output = await npxBerth(await installed(), 'place', '--inventory', 'lab.yaml', ...SIZE);
    expect(JSON.parse(output).placements).toMatchObject([{ nodeId: 'idle' }]);
  });

  test('a plugin beside the configuration can import the SDK', async () => {
    const folder = await installed();
    writeFileSync(
      join(folder, 'fit.mjs'),
      readFileSync(join((await example()).folder, 'dist', 'index.js')),
    );
    writeFileSync(join(folder, 'fit.yaml'), 'plugins: [./fit.mjs]');
    const flags = ['--config', 'fit.yaml', '--strategy', 'bin-packing', ...SIZE];
    const output = await npxBerth(folder, 'place', '--inventory', 'lab.yaml', ...flags);
    expect(JSON.parse(output).placements).toMatchObject([{ nodeId: 'busy' }]);
  });

  test('it serves the demo, the web pages, plans, and the decisions of plugins', async () => {
    const folder = await installed();
    const bin = join(folder, 'node_modules', '.bin', 'berth');
    await run(folder, bin, 'plugin', 'new', 'fullest');
    const config = {
      plugins: ['./fullest/index.js', join((await example()).folder, 'dist', 'index.js')],
      clusters: [{ id: 'lab', connector: 'inventory', options: { file: 'lab.yaml' } }],
    };
    writeFileSync(join(folder, 'served.json'), JSON.stringify(config));

    await whileServing(folder, ['--demo', '--config', 'served.json'], async ({ url, token }) => {
      const ask = async (query) => {
        const response = await fetch(`${url}/graphql`, {
          method: 'POST',
          headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
          body: JSON.stringify({ query }),
        });
        const { data, errors } = await response.json();
        expect(errors).toBeUndefined();
        return data;
      };
      const nodeFor = async (clusterId, strategy) => {
        const { place } = await ask(`mutation { place(input: {
          clusterId: "${clusterId}", strategy: { name: "${strategy}" },
          workloads: [{ name: "by-${strategy}", cpuCores: 2, memoryMiB: 4096 }],
        }) { placements { nodeId } } }`);
        return place.placements[0]?.nodeId;
      };

      // Plans are made on a worker thread, and plugins run in child processes.
      const rebalance = ['rebalance', '--cluster', 'lab', '--url', url, '--token', token, '--json'];
      const plan = JSON.parse(await run(folder, bin, ...rebalance));
      expect(plan.migrations).toMatchObject([{ fromNodeId: 'busy', toNodeId: 'idle' }]);

      expect(await nodeFor('demo', 'weighted-score')).toMatch(/^pve/);
      expect(await nodeFor('lab', 'weighted-score')).toBe('idle');
      expect(await nodeFor('lab', 'fullest')).toBe('busy');
      expect(await nodeFor('lab', 'bin-packing')).toBe('busy');
      for (const path of ['', 'graphiql/', 'graphiql/main.js', 'readyz']) {
        expect([path, (await fetch(`${url}/${path}`)).status]).toEqual([path, 200]);
      }
    });
  });
});

describe('npm pack', () => {
  test('leaves the work tree as it was', async () => {
    const { before, after } = await packed();
    expect(after).toEqual(before);
  });

  test('ships every app and plugin, and no source, test or cache', async () => {
    const files = await filesIn((await packed()).tarball);
    expect(files.filter((file) => NOT_TO_SHIP.test(file))).toEqual([]);
    const built = shippedPackages().flatMap(({ folder, manifest }) => {
      const pages = readdirSync(join(folder, 'dist'), { recursive: true })
        .filter((file) => /\.(html|css)$/.test(file))
        .map((file) => join('dist', file));
      const paths = [...Object.values(manifest.exports), ...pages];
      return paths.map((path) => join('dist/node_modules', manifest.name, path));
    });
    const schemas = readdirSync(join(root, 'schemas')).map((name) => `schemas/${name}`);
    expect([...built, ...schemas, 'LICENSE'].filter((file) => !files.includes(file))).toEqual([]);
  });
});

describe('packed alone', () => {
  test('each package has its code, types, licence, README and real ranges', async () => {
    for (const tarball of (await packedAlone()).values()) {
      const manifest = await run(root, 'tar', '-xzOf', tarball, 'package/package.json');
      expect(manifest).not.toContain('workspace:');
      const code = Object.values(JSON.parse(manifest).exports).map((path) => join(path));
      const types = code.map((path) => path.replace(/\.js$/, '.d.ts'));
      const files = await filesIn(tarball);
      expect({
        tarball,
        missing: [...code, ...types, 'LICENSE', 'README.md'].filter((f) => !files.includes(f)),
        surplus: files.filter((file) => NOT_TO_SHIP.test(file)),
      }).toEqual({ tarball, missing: [], surplus: [] });
    }
  });

  test('the SDK and the test kit build and test the example plugin', async () => {
    const { folder, testOutput } = await example();
    expect(testOutput).toMatch(/ pass [1-9]/);
    const own = lockedIn(folder).filter(([path]) => path.includes('@berth/'));
    expect(own.length).toBeGreaterThan(1);
    for (const [, { resolved }] of own) expect(resolved).toMatch(/^file:/);
  });
});
