import { execFileSync } from 'node:child_process';
import { readFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { nomad as connector } from '@berth/connector-nomad';
import { parseInventory } from '@berth/sdk';
import { expect, onTestFinished, test } from 'vitest';
import { findProgram } from '../programs.js';
import { makeFolder } from './support/agents.js';
import { job } from './support/jobs.js';

const PAGE = new URL('../../../docs/how-to/saved-clusters.md', import.meta.url);

export function savedCases(nomad) {
  test.skipIf(!findProgram('jq'))("the manual's commands save all that Berth needs", async () => {
    await nomad.run(job('pay', { namespace: 'payments', count: 2, memory: 96 }));
    const [, commands] = /```sh\n(nomad [^`]+)```/.exec(readFileSync(PAGE, 'utf8'));
    const cwd = makeFolder();
    onTestFinished(() => rmSync(cwd, { recursive: true }));
    const PATH = `${dirname(findProgram('nomad'))}:${process.env.PATH}`;
    const env = { PATH, HOME: cwd, NOMAD_ADDR: nomad.url, NOMAD_TOKEN: nomad.options.token };
    execFileSync('sh', ['-ec', commands], { cwd, env, stdio: 'ignore' });

    const saved = JSON.parse(readFileSync(join(cwd, 'cluster.json'), 'utf8'));
    const { nodes, workloads } = parseInventory(connector.importDocument(saved).inventory);
    const web = nodes.filter(({ poolId }) => poolId === 'web');
    const flavorId = expect.stringMatching(/^\d+cpu-4gb$/);
    expect(web).toMatchObject(Array(4).fill({ cpuCores: 3.5, memoryMiB: 3584, flavorId }));
    expect(workloads.map(({ memoryMiB }) => memoryMiB)).toEqual([96, 96]);
    expect(workloads.filter(({ lock }) => lock)).toEqual([]);
  });
}
