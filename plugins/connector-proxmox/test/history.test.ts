import { describe, expect, it } from 'vitest';
import { connect, guest, serve, setUpGuests, smallCluster, takePaths } from './support.js';

const HOUR = 3_600_000;
const ago = (hours) => Date.now() - hours * HOUR;
const asked = (fields = {}) => ({
  id: '100',
  nodeId: 'a',
  kind: 'vm',
  cpuCores: 4,
  memoryMiB: 8192,
  since: ago(7 * 24),
  ...fields,
});
const busy = { usedCpuCores: 3, usedMemoryMiB: 6000, balloonMemoryMiB: 2000 };
const stepsOf = (samples) => [
  ...new Set(samples.map(({ from, to }) => Math.round((to - from) / 60_000))),
];

async function historyOf(fields, { more, server, request } = {}) {
  const { history } = await setUpGuests([guest(100, fields)], more, server);
  return history(asked(request));
}

describe('a guest’s history', () => {
  it.each([
    [9, 30, 6000],
    [8, 180, 2000],
  ])('on version %i is a week in steps of %i minutes', async (version, step, usedMemoryMiB) => {
    const samples = await historyOf({ past: () => busy }, { server: { version } });
    expect(stepsOf(samples)).toEqual([step]);
    expect(samples.length).toBe((7 * 24 * 60) / step);
    expect(samples[0]).toMatchObject({ usedCpuCores: 3, usedMemoryMiB });
  });

  it('mixes steps after an upgrade, with no overlap', async () => {
    const samples = await historyOf({ past: () => busy }, { more: { upgradedAt: ago(50) } });
    expect([stepsOf(samples)[0], stepsOf(samples).at(-1)]).toEqual([180, 30]);
    for (const [at, { from }] of samples.slice(1).entries()) expect(from).toBe(samples[at].to);
  });

  it('leaves out gaps, and stretches no sample over one', async () => {
    const samples = await historyOf({
      past: (time) => (time > ago(48) && time < ago(24) ? undefined : busy),
    });
    expect(stepsOf(samples)).toEqual([30]);
    expect(Math.abs(samples.length - 6 * 48)).toBeLessThanOrEqual(1);
  });

  it.each([{ memoryMiB: 4096 }, { cpuCores: 16 }])(
    'starts after the id last had %j',
    async (size) => {
      const samples = await historyOf({
        past: (time) => (time < ago(24) ? { ...busy, ...size } : busy),
      });
      expect(Math.abs(samples[0].from - ago(24))).toBeLessThan(HOUR);
    },
  );

  it('of a container goes on although its host’s threads differ', async () => {
    const fields = { type: 'lxc', past: () => ({ usedCpuCores: 3, cpuCores: 16 }) };
    const samples = await historyOf(fields, { request: { kind: 'container', cpuCores: 1 } });
    expect(samples[0].usedCpuCores).toBe(3);
  });

  it('is by Berth’s clock', async () => {
    const samples = await historyOf({ past: () => busy }, { server: { clockSkewMs: 5 * HOUR } });
    expect(Math.abs(samples.at(-1).to - Date.now())).toBeLessThan(HOUR);
  });

  it('is empty without the privilege', async () => {
    const { server, history } = await setUpGuests([guest(100, { past: () => busy })]);
    server.acl['/vms'] = { privileges: [] };
    expect(await history(asked())).toEqual([]);
  });

  it('can fail without turning the polls to another URL', async () => {
    const [first, second] = [await serve({ cluster: smallCluster([guest(100)]) }), await serve()];
    const { history, read } = await connect({ urls: [first.url, second.url], token: first.token });
    first.faults.push({ path: /rrddata$/, status: 500 });
    await expect(history(asked())).rejects.toThrow('500');
    await read();
    expect(takePaths(second)).toEqual([]);
  });
});
