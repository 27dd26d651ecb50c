import { execFile } from 'node:child_process';
import { readFile, utimes, writeFile } from 'node:fs/promises';
import { promisify } from 'node:util';
import { ClusterState, decide as runPipeline, SnapshotIndex } from '@berth/engine';
import { parseInput, parseInventory, workloadSpecSchema } from '@berth/sdk';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { loadSetup } from '../src/index.js';
import { folderWith } from './folder.js';

const inventory = {
  nodes: [{ id: 'a', cpuCores: 8, memoryMiB: 8192, usedCpuCores: 0, usedMemoryMiB: 0 }],
};
const workload = parseInput(workloadSpecSchema, { name: 'x', cpuCores: 1, memoryMiB: 1024 });
const plugin = (lists, version = '1') =>
  `export default { name: 'acme', version: '${version}', sdk: '*', ${lists} };`;
const strategy = (body = '') => `strategies: [{
  name: 'acme',
  options: { type: 'object', properties: { slip: { type: 'string' } } },
  place({ whatIf }, { workload }, { slip }) { ${body}; return { scores: [1] }; },
}]`;

async function start(source, defaultPolicy = {}, clusters = []) {
  const config = JSON.stringify({ plugins: ['./acme.mjs'], defaultPolicy, clusters });
  const pathOf = await folderWith({ 'acme.mjs': source, 'berth.yaml': config });
  const setup = await loadSetup({ configPath: pathOf('berth.yaml') });
  onTestFinished(() => setup.close());
  const state = new ClusterState(new SnapshotIndex(parseInventory(inventory)), 0);
  const context = { state, policy: setup.defaultPolicy, now: 0, tenant: null };
  async function decide(selection?) {
    const plugins = setup.registry.pluginsFor('place', context.policy, selection);
    return (await runPipeline('PLACE', context, plugins, { workloads: [workload] })).result.answer;
  }
  return { pathOf, state, decide };
}

describe('a contained plugin', () => {
  it('has no credential in its environment', async () => {
    const names = ['DATABASE_URL', 'BERTH_ADMIN_TOKEN', 'PGPASSWORD', 'LAB_LOGIN', 'ACME_MODE'];
    for (const name of names) vi.stubEnv(name, 'x');
    onTestFinished(() => void vi.unstubAllEnvs());
    const { decide } = await start(
      plugin(
        strategy(
          `throw new Error('has ' + ${JSON.stringify(names)}.filter((name) => process.env[name]))`,
        ),
      ),
      {},
      [{ id: 'lab', connector: 'inventory', options: { file: '${LAB_LOGIN}' } }],
    );
    expect((await decide({ name: 'acme' })).summary).toMatch(/has ACME_MODE\b/);
  });

  it('cannot change the cluster’s figures by a malformed whatIf', async () => {
    const { state, decide } = await start(
      plugin(
        strategy(`
          const slips = {
            none: {},
            text: { node: '0' },
            nan: { workload: { ...workload, memoryMiB: NaN } },
            huge: { workload: { ...workload, memoryMiB: -1e308 } },
            extra: { workload: { ...workload, extra: { gpu: NaN } } },
          };
          whatIf.apply({ type: 'place', workload, node: 0, ...slips[slip] })`),
      ),
    );
    const { usedCpuCores } = state.load;
    // What a reservation holds.
    usedCpuCores.add(0, 2, 1);
    const slipping = (slip) => decide({ name: 'acme', options: { slip } });
    for (const [slip, field] of Object.entries({
      nan: 'workload.memoryMiB',
      text: 'node',
      huge: 'workload.memoryMiB',
      extra: 'workload.extra.gpu',
    })) {
      const { summary } = await slipping(slip);
      expect([slip, usedCpuCores.values[0]]).toEqual([slip, 2]);
      expect(summary).toContain(`"acme" 1 threw: whatIf.apply.${field}: `);
    }
    expect((await slipping('none')).outcome).toBe('DECIDED');
    expect(usedCpuCores.values[0]).toBe(2);
  });

  it('works again once its file is put back', async () => {
    const { pathOf, decide } = await start(plugin(strategy()), { place: { strategy: 'acme' } });
    await writeFile(pathOf('acme.mjs'), plugin(strategy(), '2'));
    expect((await decide()).summary).toContain('is now 2 on disk');
    await writeFile(pathOf('acme.mjs'), plugin(strategy()));
    expect((await decide()).outcome).toBe('DECIDED');
  });

  it('whose filter fails is not asked again for the fallback', async () => {
    const { pathOf, decide } = await start(
      `import { appendFileSync } from 'node:fs';
      ${plugin(`filters: [{ name: 'acme', filter() {
        appendFileSync(new URL('calls', import.meta.url), 'x');
        throw new Error('boom');
      } }]`)}`,
      { filters: [{ name: 'acme' }], place: { fallback: 'topsis' } },
    );
    expect((await decide()).summary).toBe('The filter "acme" 1 threw: boom');
    expect(await readFile(pathOf('calls'), 'utf8')).toBe('x');
  });
});

// In a Node of their own, for its module cache and its limits.
describe('the host', () => {
  async function run(pathOf, script) {
    const host = new URL('../dist/index.js', import.meta.url).href;
    await writeFile(
      pathOf('main.mjs'),
      `import * as fs from 'node:fs'; import { loadPlugin, loadRegistry } from '${host}'; ${script}`,
    );
    const limited = ['-c', 'ulimit -n 1024 && exec "$0" main.mjs', process.execPath];
    return JSON.parse((await promisify(execFile)('sh', limited, { cwd: pathOf('') })).stdout);
  }

  it('reads a plugin anew when only its package.json has changed, or when it is CommonJS', async () => {
    const files = {
      'esm/package.json': '{ "version": "1", "main": "lib/index.mjs" }',
      'esm/lib/index.mjs': `import { readFileSync } from 'node:fs';
        const { version } = JSON.parse(readFileSync(new URL('../package.json', import.meta.url)));
        export default { name: 'esm', version, sdk: '*' };`,
      'cjs/package.json': '{ "version": "1" }',
      'cjs/index.js': `module.exports = { name: 'cjs', version: require('./package.json').version, sdk: '*' };`,
    };
    const pathOf = await folderWith(files);
    for (const name of Object.keys(files)) await utimes(pathOf(name), 1, 1);
    const script = `
      const versions = [];
      for (const folder of ['./esm', './cjs']) {
        versions.push((await loadPlugin(folder, process.cwd())).version);
        const manifest = folder + '/package.json';
        fs.writeFileSync(manifest, fs.readFileSync(manifest, 'utf8').replace('1', '2'));
        versions.push((await loadPlugin(folder, process.cwd())).version);
      }
      console.log(JSON.stringify(versions));`;
    expect(await run(pathOf, script)).toEqual(['1', '2', '1', '2']);
  });

  it('survives having no file descriptor left for a plugin’s process', async () => {
    const measuring = `strategies: [{ name: 'acme', migrate() {}, measure() {} }]`;
    const script = `
      const registry = await loadRegistry({ specifiers: ['./acme.mjs'], folder: process.cwd() });
      const { runner } = registry.filteringFor({ filters: [] });
      const held = [];
      try { for (;;) held.push(fs.openSync('main.mjs')); } catch {}
      const failure = await runner.measure({ name: 'acme', version: '1' }).catch((error) => error);
      held.forEach((fd) => fs.closeSync(fd));
      console.log(JSON.stringify(failure.message));`;
    expect(await run(await folderWith({ 'acme.mjs': plugin(measuring) }), script)).toMatch(
      /^The strategy "acme" 1 could not be started: .*EMFILE/,
    );
  });
});
