import { describe, expect, it } from 'vitest';
import { GiB, guest, node, nodeWithFree, vm, vmOf } from './support/builders.js';
import { cluster } from './support/cluster.js';

/** The verdicts on a workload of exactly `amount`, and on one a little larger. */
const atAndPast = async (c, sized, amount) => [
  await c.verdict(vm('at', sized(amount))),
  await c.verdict(vm('past', sized(amount + 0.001))),
];
const cores = (cpuCores) => ({ cpuCores });
const memory = (memoryMiB) => ({ memoryMiB });
const gpus = (gpu) => ({ extra: { gpu } });
const idle = { usedCpuCores: 0, usedMemoryMiB: 0 };

describe('CPU', () => {
  it('a workload may be as wide as the node, however busy that is', async () => {
    const c = cluster({ nodes: [node('a', { usedCpuCores: 16 })] });
    expect(await atAndPast(c, cores, 16)).toEqual(['DECIDED', 'INSUFFICIENT_CPU']);
  });

  it('a ceiling does not let a workload be wider than its node', async () => {
    const c = cluster({ nodes: [node('a')] }, { overcommit: { cpu: 4 } });
    expect(await atAndPast(c, cores, 16)).toEqual(['DECIDED', 'INSUFFICIENT_CPU']);
  });
});

describe('memory', () => {
  it('used, reserved and needed may sum to the node’s', async () => {
    const c = cluster({ nodes: [nodeWithFree('a', 10)] });
    await c.reserve(vmOf('held', 3));
    expect(await atAndPast(c, memory, 7 * GiB)).toEqual(['DECIDED', 'INSUFFICIENT_MEMORY']);
  });

  it('running workloads count at their size, or if that is lifted at their use, and stopped ones not at all', async () => {
    const workloads = [
      guest('1', 'a', { memoryMiB: 60 * GiB, usedMemoryMiB: 4 * GiB }),
      guest('2', 'a', { memoryMiB: 60 * GiB, state: 'stopped' }),
    ];
    const usual = cluster({ nodes: [node('a')], workloads });
    expect(await atAndPast(usual, memory, 4 * GiB)).toEqual(['DECIDED', 'MEMORY_CEILING']);
    const c = cluster({ nodes: [node('a')], workloads }, { overcommit: { memory: 'unlimited' } });
    expect(await atAndPast(c, memory, 60 * GiB)).toEqual(['DECIDED', 'INSUFFICIENT_MEMORY']);
  });

  it('float error costs no fit', async () => {
    const c = cluster({ nodes: [node('a', { memoryMiB: 0.3, usedMemoryMiB: 0.1 })] });
    expect(await c.verdict(vm('new', memory(0.2)))).toBe('DECIDED');
  });
});

describe('extra', () => {
  it('live workloads and reservations count, and no policy overcommits it', async () => {
    const workloads = ['running', 'pending', 'stopped', 'finished'].map((state) =>
      guest(state, 'a', { state, ...gpus(1) }),
    );
    const policy = { overcommit: { cpu: 10, memory: 10 } };
    const c = cluster({ nodes: [node('a', gpus(5))], workloads }, policy);
    await c.reserve(vm('held', gpus(1)));
    expect(await atAndPast(c, gpus, 2)).toEqual(['DECIDED', 'INSUFFICIENT_EXTRA']);
  });

  it('a node that lists none has none', async () => {
    const c = cluster({ nodes: [node('a')] });
    expect(await atAndPast(c, gpus, 0)).toEqual(['DECIDED', 'INSUFFICIENT_EXTRA']);
  });
});

describe('allocation ceilings', () => {
  const workloads = ['running', 'pending', 'stopped', 'finished'].map((state) =>
    guest(state, 'a', { state, cpuCores: 8, memoryMiB: 20 * GiB, ...idle }),
  );

  it('CPU counts reservations and the sizes of all but finished workloads', async () => {
    const c = cluster({ nodes: [node('a')], workloads }, { overcommit: { cpu: 2 } });
    await c.reserve(vm('held'));
    expect(await atAndPast(c, cores, 6)).toEqual(['DECIDED', 'CPU_CEILING']);
  });

  it('memory does the same', async () => {
    const c = cluster({ nodes: [node('a')], workloads }, { overcommit: { memory: 1.5 } });
    await c.reserve(vm('held'));
    expect(await atAndPast(c, memory, 32 * GiB)).toEqual(['DECIDED', 'MEMORY_CEILING']);
  });

  it('do not lift the limit on measured memory', async () => {
    const c = cluster({ nodes: [nodeWithFree('a', 4)] }, { overcommit: { memory: 4 } });
    expect(await atAndPast(c, memory, 4 * GiB)).toEqual(['DECIDED', 'INSUFFICIENT_MEMORY']);
  });

  it('a workload of unknown size rules its node out, unless there is no limit on sizes', async () => {
    const inventory = { nodes: [node('a', idle)], workloads: [guest('1', 'a', memory(null))] };
    const capped = cluster(inventory, { overcommit: { memory: 1 } });
    expect(await capped.verdict(vm('new'))).toBe('UNKNOWN_ALLOCATION');
    expect(await cluster(inventory).verdict(vm('new'))).toBe('UNKNOWN_ALLOCATION');
    const lifted = cluster(inventory, { overcommit: { memory: 'unlimited' } });
    expect(await lifted.verdict(vm('new'))).toBe('DECIDED');
  });
});

describe('the host reserve', () => {
  const hostReserve = { cpuCores: 2, memoryMiB: 4 * GiB };

  it('comes off the node’s cores and memory', async () => {
    const c = cluster({ nodes: [nodeWithFree('a', 10)] }, { hostReserve });
    expect(await atAndPast(c, cores, 14)).toEqual(['DECIDED', 'INSUFFICIENT_CPU']);
    expect(await atAndPast(c, memory, 6 * GiB)).toEqual(['DECIDED', 'INSUFFICIENT_MEMORY']);
  });

  it('comes off before a ceiling multiplies them', async () => {
    const overcommit = { cpu: 0.5, memory: 0.5 };
    const c = cluster({ nodes: [node('a')] }, { hostReserve, overcommit });
    expect(await atAndPast(c, cores, 7)).toEqual(['DECIDED', 'CPU_CEILING']);
    expect(await atAndPast(c, memory, 30 * GiB)).toEqual(['DECIDED', 'MEMORY_CEILING']);
  });
});
