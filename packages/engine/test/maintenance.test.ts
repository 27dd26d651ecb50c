import { describe, expect, it } from 'vitest';
import * as engine from '../src/index.js';
import { GiB, guest, node } from './support/builders.js';
import { Site } from './support/maintenance.js';
import { nodes, sized } from './support/moves.js';

/** Nodes a, b and c, each with two guests that are named after it. */
const small = ({ guests = {}, hosts = {}, policy = {} } = {}) =>
  new Site(
    {
      nodes: ['a', 'b', 'c'].map((id) => node(id, hosts[id])),
      workloads: ['a1', 'a2', 'b1', 'b2', 'c1', 'c2'].map((id) => sized(id, id[0], 8, guests[id])),
    },
    policy,
  );

function twelveNodes() {
  const ids = 'abcdefghijkl'.split('');
  const workloads = Array.from({ length: 150 }, (_, at) => {
    const gib = [2, 4, 8, 16, 4, 8, 2][at % 7];
    const use = { usedCpuCores: 0.2 + ((at * 37) % 100) / 60, usedMemoryMiB: gib * 800 };
    return guest(`vm${at}`, ids[at % 12], { memoryMiB: gib * GiB, ...use });
  });
  return new Site({
    nodes: ids.map((id) => node(id, { cpuCores: 32, memoryMiB: 160 * GiB })),
    workloads,
  });
}

const endOf = (site) => site.ledger.maintenance.end;
const codesOf = ({ blockers }) => blockers.map(({ nodeId, code }) => `${nodeId} ${code}`);
const FAILED = { status: 'FAILED', reason: 'The tunnel broke.' } as const;

describe('twelve nodes with 150 guests', () => {
  const before = engine.imbalance(twelveNodes().c.state);

  async function finish(site) {
    await site.run(undefined, 500);
    site.observe();
    const after = engine.imbalance(site.c.state);
    return {
      status: endOf(site).status,
      serviced: site.order.split('').sort().join(''),
      left: site.handedOver.flatMap(({ left }) => left),
      isFrugal: site.moves.length <= 1.5 * 150,
      isLevel: after.memory <= before.memory + 1e-3 && after.cpu <= before.cpu + 1e-3,
      traces: [...site.ledger.cordons, ...engine.cooldownsInForce(site.c.context())],
    };
  }
  const DONE = {
    status: 'SUCCEEDED',
    serviced: 'abcdefghijkl',
    left: [],
    isFrugal: true,
    isLevel: true,
    traces: [],
  };

  it('are each serviced once and left level, in the moves that the preview said', async () => {
    const site = twelveNodes();
    const { answer } = await site.begin();
    expect(await finish(site)).toEqual(DONE);
    expect(site.moves).toHaveLength(answer.expectedMoves);
  });

  it('are so too with a failed move, a guest that arrives and a node that is late', async () => {
    const site = twelveNodes();
    let late;
    site.endingOf = (move) => {
      if (site.moves.length === 60) site.workloads.push(guest('new', move.fromNodeId));
      return site.moves.length === 30 ? FAILED : { status: 'SUCCEEDED', reason: null };
    };
    site.operate = (service) => {
      if (site.handedOver.length === 7) (late = site.node(service.nodeId)).status = 'offline';
      site.report(service);
    };
    await site.begin();
    await site.run(() => late !== undefined, 500);
    await site.run(undefined, 30);
    expect([site.handedOver.length, site.waitingFor]).toEqual([7, `${late.id} is offline.`]);
    late.status = 'ready';
    expect(await finish(site)).toEqual(DONE);
  });
});

describe('the preview', () => {
  it('names what blocks each node, and plans the others', async () => {
    const site = small({
      guests: { b1: { pinned: true } },
      hosts: { c: { mustStayUp: 'quorum' } },
    });
    const answer = await site.preview();
    expect(answer).toMatchObject({ outcome: 'PARTIAL', services: [{ nodeId: 'a' }] });
    expect(codesOf(answer)).toEqual(['b PINNED', 'c MUST_STAY_UP']);
    expect(answer.summary).toContain('b1 is pinned');
  });

  it('services nothing while a node is down, or when there is no room', async () => {
    const down = await small({ hosts: { c: { status: 'offline' } } }).preview({ nodeIds: ['a'] });
    expect([down.outcome, ...codesOf(down)]).toEqual(['NO_FIT', 'a OTHER_NODE_OFFLINE']);
    const full = new Site({
      nodes: nodes('a', 'b'),
      workloads: [sized('a1', 'a', 40), sized('b1', 'b', 40)],
    });
    expect(codesOf(await full.preview())).toEqual(['a NO_HOME', 'b NO_HOME']);
  });

  it.each([
    [{ nodeIds: ['x'] }, 'no node "x"'],
    [{ nodeIds: ['a', 'a'] }, 'twice'],
    [{ nodeIds: [] }, 'nodeIds'],
    [{ mayStay: ['nobody'] }, 'mayStay[0]'],
    [{ mayStay: ['a1'], mayShutDown: ['a1'] }, 'choose one'],
    [{ resume: true }, 'none to resume'],
  ])('refuses %j', (fields, message) => expect(small().preview(fields)).rejects.toThrow(message));

  it('keeps a second maintenance from beginning', async () => {
    const site = small();
    const earlier = await site.ask('MAINTAIN', {});
    const { id } = await site.begin();
    expect((await site.preview()).outcome).toBe('NO_FIT');
    await site.execute(earlier);
    expect(site.actions.get(`${earlier.id}.0`).reason).toContain(`${id} is under way`);
  });
});

describe('versions', () => {
  const hosts = { a: { version: '9.10' }, b: { version: '9.2' }, c: { version: '9.2' } };

  it('go oldest first, and no guest moves to an older one', async () => {
    const site = small({ hosts });
    site.endingOf = ({ fromNodeId, toNodeId }) => {
      expect([site.node(fromNodeId).version, site.node(toNodeId).version]).not.toEqual([
        '9.10',
        '9.2',
      ]);
      return { status: 'SUCCEEDED', reason: null };
    };
    site.operate = (service) => {
      site.node(service.nodeId).version = '9.10';
      site.report(service);
    };
    await site.begin();
    await site.run();
    expect([site.order, endOf(site).status]).toEqual(['bca', 'SUCCEEDED']);
  });

  it.each([
    ['9.1', ['c>d', 'd>b']],
    ['9.2', []],
  ])('let a guest be parked on %s only if it need not go back', async (version, routes) => {
    // Only b has the label that big needs. It fits there once x and y have traded places.
    const fast = { fast: 'yes' };
    const vmOn = (id, nodeId, gib, fields = {}) =>
      guest(id, nodeId, { cpuCores: 1, memoryMiB: gib * GiB, ...fields });
    const old = { version: '9.1' };
    const inventory = {
      nodes: [
        node('a', old),
        node('b', { ...old, labels: fast }),
        node('c', old),
        node('d', { version, memoryMiB: 20 * GiB }),
      ],
      workloads: [
        vmOn('big', 'a', 12, { nodeSelector: fast }),
        vmOn('late', 'a', 20),
        vmOn('x', 'b', 30),
        vmOn('b1', 'b', 32, { pinned: true }),
        vmOn('y', 'c', 20),
        vmOn('c1', 'c', 34, { pinned: true }),
      ],
    };
    const maintaining = { servicedIds: [], mayStayIds: [], stoppedIds: [], setbacks: [] };
    const site = new Site(inventory, { loadLimit: 'none' });
    const { answer } = await site.ask('EVACUATE', { nodeIds: ['a'], maintaining });
    const own = answer.migrations.filter(({ workloadId }) => workloadId === 'y');
    expect(own.map((move) => `${move.fromNodeId}>${move.toNodeId}`)).toEqual(routes);
  });

  it('halt it at the newest node if the others were not upgraded', async () => {
    const site = small({ hosts });
    await site.begin();
    await site.run();
    expect(site.order).toBe('bc');
    expect(endOf(site).reason).toMatch(/a cannot be emptied.*older than the 9.10 of a/);
  });
});

describe('named workloads', () => {
  const guests = { a1: { pinned: true }, a2: { lock: 'PCI passthrough' } };
  const names = { mayStay: ['a1'], mayShutDown: ['a2', 'b1'] };

  it('stay or are shut down only if they cannot move, and are started again', async () => {
    const site = small({ guests });
    await site.begin(names);
    await site.run();
    expect(site.handedOver.map(({ left }) => left)).toEqual([['a1 running', 'a2 stopped'], [], []]);
    expect(site.workload('a2').state).toBe('running');
  });

  it('are started again after a cancel, even if the shutdown comes later', async () => {
    const site = small({ guests });
    await site.begin(names);
    await site.run(() => [...site.ledger.maintenanceSteps.values()][0].stage === 'stopping');
    site.cancel();
    await site.run(undefined, 3);
    site.workload('a2').state = 'stopped';
    await site.run();
    expect([site.order, site.workload('a2').state, site.ledger.cordons.size]).toEqual([
      '',
      'running',
      0,
    ]);
  });

  it.each([true, false])(
    'stay down after a failed service, and are started by the next, with resume %s',
    async (resume) => {
      const site = small({ guests: { a1: { kind: 'container' } } });
      site.operate = (service) => site.report(service, 'FAILED', 'apt broke');
      await site.begin({ mayShutDown: ['a1'] });
      await site.run();
      expect(endOf(site).reason).toContain('Berth has shut down a1 there.');

      site.operate = (service) => site.report(service);
      await site.begin({ resume });
      await site.run();
      expect(site.handedOver.slice(0, 2).map(({ left }) => left)).toEqual([
        ['a1 stopped'],
        ['a1 stopped'],
      ]);
      expect([site.order, site.workload('a1').state]).toEqual(['aacb', 'running']);
    },
  );

  it('halt it if they do not shut down', async () => {
    const site = small({ guests });
    await site.begin(names);
    await site.run(() => ((site.workload('a2').state = 'running'), false));
    expect(endOf(site).reason).toContain('a2 has yet to shut down');
    expect([site.order, site.ledger.cordons.size]).toEqual(['', 0]);
  });
});

describe('a hand-over waits', () => {
  it.each([
    ['another node', (site) => site.node('c'), { status: 'offline' }, 'while c is offline'],
    ['quorum', (site) => site.node('a'), { mustStayUp: 'no quorum' }, 'no quorum'],
    ['a balancer', (site) => site.node('a'), { refillWarning: 'Run this.' }, 'Run this.'],
    ['a backup', (site) => site.workload('a1'), { lock: 'backup' }, 'a1 is locked (backup)'],
  ])('for %s', async (_, find, fields, reason) => {
    const site = small();
    await site.begin();
    Object.assign(find(site), fields);
    await site.run(undefined, 10);
    expect([site.order, site.waitingFor]).toEqual(['', expect.stringContaining(reason)]);
    for (const field of Object.keys(fields)) delete find(site)[field];
    await site.run();
    expect(site.order).toBe('abc');
  });

  it('for the removal of another node', async () => {
    const site = small();
    await site.begin();
    const removal = {
      id: 'r',
      decisionId: 's',
      nodeId: 'c',
      status: 'AWAITING_CLIENT',
      homes: [],
      reportBy: Infinity,
      createIndex: site.c.state.snapshot.nodes[2].createIndex,
    };
    site.record([{ type: 'action.queued', actionId: 'r', removal }]);
    await site.run(undefined, 10);
    expect([site.order, site.waitingFor]).toEqual(['', 'a must stay up while c is being removed.']);
  });

  it('for a reservation to become a workload, which then moves', async () => {
    const site = small();
    const id = await site.c.reserve({ name: 'new', cpuCores: 1, memoryMiB: GiB });
    await site.begin({ nodeIds: ['a'] });
    await site.run(undefined, 5);
    expect(site.waitingFor).toBe('new is on its way to a.');
    site.c.confirm(id, 'new');
    site.workloads.push(guest('new', 'a', { cpuCores: 1, memoryMiB: GiB }));
    await site.run();
    expect(site.handedOver).toEqual([{ nodeId: 'a', left: [] }]);
  });

  it('for a pause to be lifted, with the moves held', async () => {
    const site = small();
    await site.begin();
    await site.run(() => site.ledger.moves.size > 0);
    site.record(engine.pauseAutomation(site.c.context(), null));
    await site.run(undefined, 10);
    expect([site.moves, site.waitingFor]).toEqual([[], 'Automatic action is paused.']);
    expect(engine.hasReadyStep(site.c.context(), { MIGRATION: 'berth' } as never)).toBe(false);
    site.record(engine.resumeAutomation(site.c.context()));
    await site.run();
    expect(site.order).toBe('abc');
  });

  it('for its window, and leaves the cluster to the schedules meanwhile', async () => {
    const site = small({ policy: { maintenance: { windows: [{ from: '02:00', to: '04:00' }] } } });
    await site.begin();
    await site.run(undefined, 5);
    expect([site.ledger.cordons.size, engine.isMaintaining(site.c.context())]).toEqual([0, false]);
    site.observe(2 * 3600);
    expect(engine.isMaintaining(site.c.context())).toBe(true);
    await site.run();
    expect(site.order).toBe('abc');
  });
});

describe('a node that was handed over', () => {
  async function handedOver(fields = {}, options = {}) {
    const site = small(options);
    site.operate = () => {};
    await site.begin(fields);
    await site.run(() => site.order !== '');
    return { site, service: [...site.ledger.maintenanceSteps.values()][0] };
  }

  it('is taken back and emptied again if work comes to it, and stays claimed', async () => {
    const { site, service } = await handedOver();
    const claim = (key, takeOver = false) =>
      site.record(
        engine.claimService(site.c.context(), service.id, { key, claimedBy: 'me', takeOver }),
      );
    claim('first');
    site.workload('b1').nodeId = 'a';
    site.observe();
    expect(site.ledger.maintenanceSteps.get(service.id).status).toBe('RUNNING');
    await site.run(() => site.order === 'aa');
    expect(site.on('a')).toEqual([]);
    claim('first');
    expect(() => claim('second')).toThrow('another client has begun on a');
    claim('second', true);
    expect(() => site.c.uncordon('a')).toThrow('is servicing');
  });

  it('is taken back while another node is down', async () => {
    const { site, service } = await handedOver();
    site.node('c').status = 'offline';
    await site.run(undefined, 5);
    expect([site.ledger.maintenanceSteps.get(service.id).status, site.waitingFor]).toEqual([
      'RUNNING',
      'a must stay up while c is offline.',
    ]);
    site.node('c').status = 'ready';
    await site.run(undefined, 2);
    expect(site.order).toBe('aa');
  });

  it('is taken back at its first claim once the window has closed', async () => {
    const policy = { maintenance: { windows: [{ from: '00:00', to: '01:00' }] } };
    const { site, service } = await handedOver({}, { policy });
    expect(engine.takeBackIfUnsafe(site.c.context(), service.id)).toEqual([]);
    site.observe(3600);
    site.record(engine.takeBackIfUnsafe(site.c.context(), service.id));
    expect(site.actions.get(service.id)).toEqual({
      status: 'RUNNING',
      reason: 'The maintenance window is closed.',
    });
  });

  it('keeps the others up after a cancel, until it is serviced or uncordoned', async () => {
    const { site } = await handedOver();
    site.cancel();
    expect((await site.preview({ nodeIds: ['b'] })).summary).toContain(
      'b must stay up while a may still be in service',
    );
    expect(await site.preview({ nodeIds: ['b', 'a'] })).toMatchObject({
      outcome: 'DECIDED',
      services: [{ nodeId: 'a' }, { nodeId: 'b' }],
    });
    site.c.uncordon('a');
    expect((await site.preview({ nodeIds: ['b'] })).outcome).toBe('DECIDED');
  });

  it('keeps a cordon that the operator sets meanwhile', async () => {
    const { site, service } = await handedOver({ nodeIds: ['a'] });
    site.c.cordon('a');
    site.report(service);
    await site.run();
    expect([endOf(site).status, ...site.ledger.cordons]).toEqual(['SUCCEEDED', ['a', null]]);
  });

  it('is not back until it has restarted, if that was asked', async () => {
    const { site, service } = await handedOver({ reboot: true });
    site.report(service);
    Object.assign(site.sight, { recovery: { uptimeSeconds: 1e6 } });
    await site.run(undefined, 10);
    expect([site.waitingFor, site.ledger.cordons.has('a')]).toEqual(['a has not restarted.', true]);
    Object.assign(site.sight, { recovery: { uptimeSeconds: 5 } });
    await site.run(undefined, 1);
    expect(site.ledger.cordons.has('a')).toBe(false);
  });

  it('is no emergency while it is down, and halts the rest if it is late', async () => {
    const { site, service } = await handedOver();
    site.node('a').status = 'offline';
    site.report(service);
    site.observe();
    const severities = async () =>
      (await site.findings()).map((one) => `${one.severity} ${one.code}`);
    expect(await severities()).toEqual(['INFO NODE_OFFLINE']);

    site.observe(1800);
    await site.run(undefined, 2);
    expect(endOf(site).reason).toBe(
      'The plan halted, because a was not back within 1800 s. a is offline. a was serviced, and is still cordoned. Not serviced: b, c.',
    );
    expect(await severities()).toContain('WARNING MAINTENANCE_HALTED');
    site.node('a').status = 'ready';
    await site.run();
    expect(site.ledger.cordons.size).toBe(0);
    site.cancel();
    expect(await severities()).toEqual([]);
  });

  it.each([
    ['fails', 'HALTED', (site, service) => site.report(service, 'FAILED', 'apt broke')],
    ['is never reported', 'HALTED', (site) => site.observe(4 * 3600)],
    ['is cancelled', 'CANCELLED', (site) => site.cancel()],
  ])('stays cordoned if its service %s, until a resumed one succeeds', async (_, status, end) => {
    const { site, service } = await handedOver();
    end(site, service);
    await site.run();
    expect(endOf(site)).toMatchObject({
      status,
      reason: expect.stringContaining('a was handed over and not reported done'),
    });
    expect([...site.ledger.cordons.keys()]).toEqual(['a']);

    site.operate = (next) => site.report(next);
    await site.begin({ resume: true });
    await site.run();
    expect([site.order, site.ledger.cordons.size]).toEqual(['aabc', 0]);
    expect(['a', 'b', 'c'].map((id) => site.on(id).length)).toEqual([2, 2, 2]);
  });

  it("keeps the operator's own cordon", async () => {
    const site = small();
    site.c.cordon('b', 'bad fan');
    await site.begin();
    await site.run();
    expect([site.order, ...site.ledger.cordons]).toEqual(['abc', ['b', 'bad fan']]);
  });
});

describe('a move that fails', () => {
  it('is tried on another node, and halts the maintenance if it goes on failing', async () => {
    const site = small();
    const { endingOf } = site;
    site.endingOf = (move) => (move.workloadId === 'b1' ? FAILED : endingOf(move));
    await site.begin();
    await site.run();
    const tries = site.moves.filter(({ workloadId }) => workloadId === 'b1');
    expect(tries.slice(0, 2).map(({ toNodeId }) => toNodeId)).toEqual(['a', 'c']);
    expect(endOf(site).reason).toMatch(
      /b still has b1.*The tunnel broke. Serviced: a. b was not handed over.*Not serviced: c.$/,
    );
    expect(site.ledger.cordons.size).toBe(0);

    site.endingOf = endingOf;
    await site.begin({ resume: true });
    await site.run();
    expect(site.order).toBe('abc');
  });

  it('halts it at once if it leaves its workload down', async () => {
    const site = small();
    site.endingOf = () => ({ ...FAILED, leftDown: true });
    const { id } = await site.begin();
    await site.run();
    const statuses = [0, 1, 2, 3].map((at) => site.actions.get(`${id}.${at}`).status);
    expect(statuses).toEqual(['FAILED', 'CANCELLED', 'CANCELLED', 'CANCELLED']);
    expect(site.order).toBe('');
  });
});

it('a checkpoint in the middle gives the same ledger', async () => {
  const site = small();
  await site.begin();
  await site.run(() => site.order === 'ab');
  const saved = JSON.parse(JSON.stringify(site.ledger.checkpoint()));
  expect(saved.maintenanceSteps).toHaveLength(3);
  expect(new engine.Ledger(saved).checkpoint()).toEqual(site.ledger.checkpoint());
});
