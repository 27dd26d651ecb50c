import { parseInput } from '@berth/sdk';
import { describe, expect, it } from 'vitest';
import { placeInputSchema, policySchema } from '../src/index.js';
import { vm, vms } from './support/builders.js';

const refusalOf = (field) => expect.objectContaining({ code: 'BAD_USER_INPUT', field });

describe('a policy', () => {
  it.each([
    [{ loadLimit: 'None' }, { loadLimit: 'none' }],
    [{ loadLimit: { memory: '0.8' } }, { loadLimit: { cpu: 1, memory: 0.8 } }],
    [{ overcommit: { memory: '1.5' } }, { overcommit: { memory: 1.5 } }],
    [
      { rebalance: { schedule: { intervalSeconds: 600 } } },
      { rebalance: { schedule: { holdRounds: 3 } } },
    ],
  ])('reads %j as %j', (written, read) => {
    expect(parseInput(policySchema, written)).toMatchObject(read);
  });

  it.each([
    [{ loadLimit: { memory: 90 } }, 'loadLimit.memory: must be at most 1'],
    [{ loadLimit: { mem: 0.9 } }, 'memory'],
    [{ loadLimit: 0.9 }, 'loadLimit: must be none, or give cpu and memory'],
    [
      { overcommit: { memory: 'none' } },
      'overcommit.memory: must be a number above 0, or unlimited',
    ],
  ])('refuses the limits %j', (written, message) => {
    expect(() => parseInput(policySchema, written)).toThrow(message);
  });

  it.each([undefined, null, {}, { reservations: null }])('%j has the defaults', (written) => {
    expect(parseInput(policySchema, written)).toEqual({
      place: {},
      fit: {},
      findings: { nodeLoad: 0.9, storageUse: 0.85, ignore: [] },
      flavors: [],
      rebalance: {
        maxMigrations: 10,
        threshold: 0,
        margin: 0,
        usage: 'measured',
        schedule: {
          mode: 'off',
          intervalSeconds: 60,
          threshold: 0.3,
          spread: 0.2,
          peak: 0.8,
          holdRounds: 15,
          margin: 0.1,
          smoothingRounds: 10,
          busyHours: true,
          windows: [],
          timeZone: 'UTC',
          maxMovesPerHour: 10,
        },
      },
      migration: {
        restartContainers: false,
        localDisks: false,
        cpuModelLabel: 'cpu-model',
        cooldownSeconds: 3600,
        timeoutSeconds: 14_400,
      },
      scaleIn: {
        cooldownSeconds: 300,
        includeCordoned: false,
        minNodes: 1,
        nodeSelector: {},
        requireFit: true,
        timeoutSeconds: 14_400,
        waitFor: [],
        schedule: {
          mode: 'off',
          intervalSeconds: 60,
          threshold: 0.5,
          holdRounds: 10,
          maxNodes: 1,
          windows: [],
          timeZone: 'UTC',
        },
      },
      consolidate: {
        replace: true,
        keepZones: true,
        disruptionHours: 6,
        paybackHours: 72,
        schedule: {
          mode: 'off',
          intervalSeconds: 300,
          holdSeconds: 600,
          maxShare: 0.1,
          windows: [],
          timeZone: 'UTC',
        },
      },
      scaleOut: {
        cooldownSeconds: 300,
        timeoutSeconds: 900,
        schedule: {
          mode: 'off',
          intervalSeconds: 10,
          maxNodesPerHour: 100,
          windows: [],
          timeZone: 'UTC',
        },
      },
      nodes: [],
      storages: [],
      maintenance: {
        windows: [],
        timeZone: 'UTC',
        timeoutSeconds: 14_400,
        returnSeconds: 1800,
        settleSeconds: 5,
      },
      balanceStorage: {
        limits: {},
        maxMoves: 100,
        tiers: [],
        ignoreLabels: ['type'],
        schedule: {
          mode: 'off',
          intervalSeconds: 300,
          windows: [],
          timeZone: 'UTC',
          holdRounds: 2,
          maxMovesPerHour: 10,
        },
      },
      filters: [],
      overcommit: {},
      loadLimit: { cpu: 1, memory: 0.9 },
      hostReserve: { cpuCores: 0, memoryMiB: 0 },
      spareNodes: 0,
      tenants: {},
      tenantHolds: { maxCount: 500, maxSeconds: 3600 },
      reservations: { ttlSeconds: 600, warmUpSeconds: 300, startTimeoutSeconds: 3600 },
      nodeCooldownSeconds: 300,
    });
  });

  it('reads back the same from its stored JSON', () => {
    const policy = parseInput(policySchema, { overcommit: { cpu: 4 }, filters: [{ name: 'x' }] });
    expect(parseInput(policySchema, JSON.parse(JSON.stringify(policy)))).toEqual(policy);
  });

  it.each([
    ['overcommit.cpu', { overcommit: { cpu: 0 } }],
    ['overcommit.disk', { overcommit: { disk: 2 } }],
    ['hostReserve.memoryMiB', { hostReserve: { memoryMiB: -1 } }],
    ['rebalance.threshold', { rebalance: { threshold: -1 } }],
    ['migration.maxParallel', { migration: { maxParallel: 0 } }],
    ['spareNodes', { spareNodes: 0.5 }],
    ['reservations.ttlSeconds', { reservations: { ttlSeconds: 0 } }],
  ])('is refused for a bad %s', (field, written) => {
    expect(() => parseInput(policySchema, written)).toThrow(refusalOf(field));
  });
});

describe('a request to place', () => {
  const parse = (fields) =>
    parseInput(placeInputSchema, { clusterId: 'c', workloads: [vm('web')], ...fields });

  it('reserves by default, and may be as large and as long as the limits', () => {
    expect(parse({ workloads: vms(500), ttlSeconds: 604_800 }).reserve).toBe(true);
  });

  it.each([
    ['clusterId', { clusterId: undefined }],
    ['workloads', { workloads: [] }],
    ['workloads', { workloads: vms(501) }],
    ['workloads[1].name', { workloads: [vm('web'), vm('web')] }],
    ['workloads[0].memoryMiB', { workloads: [vm('web', { memoryMiB: -1 })] }],
    ['ttlSeconds', { ttlSeconds: 604_801 }],
    ['tenant', { tenant: '' }],
  ])('is refused for a bad %s', (field, fields) => {
    expect(() => parse(fields)).toThrow(refusalOf(field));
  });
});
