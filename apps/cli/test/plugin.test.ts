import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, expect, test } from 'vitest';
import { parsePluginName } from '../src/plugin/new.js';
import { Workspace } from './berth.js';

const placing = (body) =>
  `export default { name: 'mine', version: '1.0.0', sdk: '*', strategies: [{ name: 'mine', place() { ${body} } }] };`;

const workspace = new Workspace({
  taken: 'precious',
  'loop.mjs': placing('for (;;);'),
  'nan.mjs': placing("console.log('thinking'); return { scores: [NaN] };"),
});
afterAll(() => workspace.remove());

// The plugin author's first hour, in demo.test.ts, does this for a strategy.
test.each(['rebalancer', 'filter', 'connector'])(
  'a new %s passes its own tests, with no install',
  async (kind) => {
    const made = await workspace.run(`plugin new my-${kind} --kind ${kind}`);
    expect(made.stdout).toContain(`plugins: [./my-${kind}/index.js]`);
    const cwd = join(workspace.folder, `my-${kind}`);
    const { scripts } = JSON.parse(readFileSync(join(cwd, 'package.json'), 'utf8'));
    const [, ...args] = scripts.test.split(' ');
    const { stdout } = await promisify(execFile)(process.execPath, args, { cwd });
    expect(stdout).toMatch(/pass [23]\n.*fail 0/);
  },
);

test('a new rebalancer is simulated beside the others, with no install', async () => {
  await workspace.run('plugin new evener --kind rebalancer');
  const { rebalancing, strategies } = await workspace.json(
    'simulate --plugin ./evener --nodes 4 --arrivals 40 --rate 20',
  );
  expect(rebalancing).toMatchObject({ everySeconds: 3600, placer: { name: 'weighted-score' } });
  expect(strategies.map(({ name }) => name).sort()).toEqual([
    'bruteforce',
    'evener',
    'relieve',
    'topsis',
  ]);
  const { failed, plans } = strategies.find(({ name }) => name === 'evener');
  expect([failed, plans.objective.name]).toEqual([0, 'memory imbalance']);
  expect(plans.moves).toBeGreaterThan(0);
});

test('plugin new overwrites nothing', async () => {
  const { code, stderr } = await workspace.run('plugin new taken');
  expect([code, stderr]).toEqual([1, expect.stringContaining('already exists')]);
  expect(readFileSync(join(workspace.folder, 'taken'), 'utf8')).toBe('precious');
});

test.each(['', '../up', 'a/b', 'Big', "it's", '1st', 'a'.repeat(65)])('"%s" is no name', (name) => {
  expect(() => parsePluginName(name)).toThrow('lower-case letter');
});

test('plugin test stops a plugin that loops for ever', async () => {
  const { code, stdout } = await workspace.run('plugin test loop.mjs --timeout 1');
  expect(stdout).toMatch(/failed +valid answers, on seed 1\n +It had not returned after 1 s/);
  expect(code).toBe(1);
});

test("plugin test keeps a plugin's logging out of its JSON", async () => {
  const { ok, results } = await workspace.json('plugin test nan.mjs --seed 4 --runs 1');
  expect(ok).toBe(false);
  expect(results).toContainEqual(
    expect.objectContaining({ check: 'valid answers', status: 'failed', seed: 4 }),
  );
});

test("the manual shows the example's source", () => {
  const read = (path) => readFileSync(new URL(`../../../${path}`, import.meta.url), 'utf8');
  const source = read('examples/bin-packing/src/index.ts');
  expect(read('docs/reference/plugins.md')).toContain(`\n${source}\`\`\`\n`);
});
