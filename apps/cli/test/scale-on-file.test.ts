import { afterAll, describe, expect, test } from 'vitest';
import { Workspace } from './berth.js';
import { pools } from './pools.js';

const workspace = new Workspace({ 'pools.json': pools });
afterAll(() => workspace.remove());

const SCALE_IN = 'scale-in --inventory pools.json';
const SCALE_OUT = 'scale-out --inventory pools.json';

describe.concurrent('scaling on a file', () => {
  test('a partial scale-in exits with 2, and gives the homes and what kept the rest', async () => {
    const { code, stdout, stderr } = await workspace.run(`${SCALE_IN} --count 2 --pool web`);
    expect({ code, stderr }).toEqual({ code: 2, stderr: '' });
    expect(stdout).toMatch(/^Remove .*\nb +web +It is 19% busy.*\n\nWorkload .*\ncron +b +a$/m);
    expect(stdout).toMatch(/^WORK_DOES_NOT_FIT +1 +a has work/m);
  });

  test("the policy's requireFit holds unless a flag overrides it", async () => {
    workspace.write('loose.json', { defaultPolicy: { scaleIn: { requireFit: false } } });
    const plans = await Promise.all(
      ['--no-require-fit', '--config loose.json', '--config loose.json --require-fit'].map(
        (flags) => workspace.json(`${SCALE_IN} --count 2 ${flags}`),
      ),
    );
    expect(plans.map(({ removals }) => removals.length)).toEqual([2, 2, 1]);
  });

  test('a scale-out gives the orders, their packing and why the other flavors lost', async () => {
    const { code, stdout } = await workspace.run(SCALE_OUT);
    expect(code).toBe(0);
    expect(stdout).toMatch(/^1 +web +large +- +1 .*\n\nOrder .*\n1 +1 +build-1, build-2$/m);
    expect(stdout).toMatch(/^web +small +- +FLAVOR_PRIORITY +It has flavor priority 0/m);
  });

  test("a scale-out shows its cost at the configuration's prices", async () => {
    workspace.write('priced.json', { defaultPolicy: { flavors: [{ id: 'large', price: 0.42 }] } });
    const { stdout } = await workspace.run(`${SCALE_OUT} --config priced.json`);
    expect(stdout).toContain('That costs 0.42 an hour.');
    expect(stdout).toMatch(/Nodes +Cost\/hour +Why\n1 +web +large +- +1 +0.42 /);
  });

  test('workloads by size replace the pending ones, and a long list is cut and summed up', async () => {
    const { code, stdout } = await workspace.run(
      `${SCALE_OUT} --name big --cpu 9 --memory 1GiB --disk 5GiB --count 25`,
    );
    expect(code).toBe(2);
    expect(stdout).not.toContain('build-1');
    expect(stdout.match(/^big-\d+ +NO_FLAVOR_FITS/gm)).toHaveLength(20);
    expect(stdout).toMatch(/^and 5 more workloads.*\n\nPassed over .*\nNO_FLAVOR_FITS +25 /m);
    expect(stdout).toMatch(/^Not checked .*\ndisks +25 /m);
  });

  test('a manual scale-out orders the flavor that it names', async () => {
    expect(await workspace.json(`${SCALE_OUT} --pool web --flavor small --count 3`)).toMatchObject({
      id: null,
      orders: [{ flavorId: 'small', count: 3 }],
    });
  });

  test.each([
    [`${SCALE_OUT} --pool web --flavor tiny`, /--flavor: .*use one of large, small/],
    [`${SCALE_OUT} --count 2`, /--count needs --cpu and --memory/],
    [`${SCALE_OUT} --selector disk=ssd`, /give both --cpu and --memory/],
    [`${SCALE_OUT} --zone z1`, /give both --pool and --flavor/],
  ])('%s gets one line that names the fault', async (command, message) => {
    const { code, stdout, stderr } = await workspace.run(command);
    expect({ code, stdout }).toEqual({ code: 1, stdout: '' });
    expect(stderr.trim().split('\n')).toEqual([expect.stringMatching(message)]);
  });
});
