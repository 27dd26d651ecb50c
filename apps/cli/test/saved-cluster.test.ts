import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { stringify } from 'yaml';
import { Workspace } from './berth.js';

const workspace = new Workspace({ 'some.yaml': 'm5.2xlarge: 0.40\nm5.xlarge: 0.20\n' });
cpSync(new URL('../../../examples/saved-cluster', import.meta.url), workspace.folder, {
  recursive: true,
});
afterAll(() => workspace.remove());

describe.concurrent('consolidate on what kubectl printed', () => {
  test('prints what the manual shows, also from YAML that PowerShell saved', async () => {
    const cluster = JSON.parse(readFileSync(join(workspace.folder, 'cluster.json'), 'utf8'));
    cluster.items[5].spec.containers[0].env = [{ name: 'KEY', value: '“hunter2”' }];
    const yaml = `\uFEFF${stringify(cluster).replaceAll('\n', '\r\n')}`;
    writeFileSync(join(workspace.folder, 'cluster.yaml'), yaml, 'utf16le');

    const ran = await workspace.run('consolidate --inventory cluster.yaml --prices prices.yaml');
    expect(ran).toMatchObject({ code: 0, stderr: '' });
    const bill = /^Cost +Now.*\n.*\n.*$/m.exec(ran.stdout)[0];
    expect(
      readFileSync(new URL('../../../docs/how-to/saved-clusters.md', import.meta.url), 'utf8'),
    ).toContain(bill);
    expect(ran.stdout).toMatch(/web-1 .*safe-to-evict/);
  });

  test('says beside the saving that a file without budgets may overstate it', async () => {
    const cluster = JSON.parse(readFileSync(join(workspace.folder, 'cluster.json'), 'utf8'));
    cluster.items = cluster.items.filter(({ kind }) => kind !== 'PodDisruptionBudget');
    writeFileSync(join(workspace.folder, 'part.json'), JSON.stringify(cluster));
    const { stdout } = await workspace.run(
      'consolidate --inventory part.json --prices prices.yaml',
    );
    expect(stdout).toMatch(/may be too high, since the file has no PodDisruptionBudgets.*\n\nCost/);
  });

  test('never counts a spot node at the on-demand price, and names what is missing', async () => {
    const { stdout, stderr } = await workspace.run(
      'consolidate --inventory cluster.json --prices some.yaml --json',
    );
    expect(stderr).toMatch(/match no flavor of the cluster: m5.xlarge\.[^]*m5.xlarge\/spot: PRICE/);
    const plan = JSON.parse(stdout);
    expect(plan.costBefore).toBeCloseTo(1.2);
    expect(plan.unpriced.map(({ nodeId }) => nodeId)).toEqual(['batch-1', 'batch-2']);
    expect(plan.removals.filter(({ poolId }) => poolId === 'batch')).toEqual([]);
  });
});
