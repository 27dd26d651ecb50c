import { describe, expect, test } from 'vitest';
import { apart, guest, setUpGuests, takePaths, together } from './support.js';

const ha = (vmid, fields = {}) => guest(vmid, { ha: true, ...fields });
const readWith = async (guests, more = {}, options = {}) =>
  (await setUpGuests(guests, more, options)).read();
const nodeRule = (fields) => ({ rule: 'n', type: 'node-affinity', resources: 'vm:100', ...fields });
const placesOf = ({ nodeAffinity }) =>
  nodeAffinity[0]?.matchExpressions[0].values.join('') ?? 'any';
const rulesOf = ({ workloads }) =>
  workloads.map(({ affinity }) => affinity.map(({ mode, group }) => `${mode} ${group}`).sort());

describe('node affinity', () => {
  const noFailback = { ha: { failback: 0 } };

  test.each([
    [{ nodes: 'a:2,b:2,c:1' }, {}, 'ab'],
    [{ nodes: 'a:2,b', strict: 1 }, {}, 'a'],
    [{ nodes: 'a:2,b', strict: 1 }, noFailback, 'ab'],
    [{ nodes: 'a:2,b' }, noFailback, 'any'],
    [{ nodes: 'c', affinity: 'negative' }, {}, 'ab'],
    [{ nodes: 'c', affinity: 'negative' }, noFailback, 'any'],
    [{ nodes: 'c', affinity: 'negative', strict: 1 }, noFailback, 'ab'],
    [{ nodes: 'b:2,a', strict: 1 }, {}, 'ab'],
    [{ nodes: 'b', strict: 1 }, {}, 'b'],
    [{ nodes: 'b', strict: 1 }, { status: 'stopped' }, 'ab'],
    [{ nodes: 'b', strict: 1, disable: 1 }, {}, 'any'],
    [{ nodes: 'b', strict: 1, errors: { nodes: 'clash' } }, {}, 'any'],
    [{ nodes: 'b', strict: 1 }, { ha: { state: 'ignored' } }, 'any'],
  ])('%j lets a guest on a with %j be on %s', async (rule, fields, places) => {
    const { workloads } = await readWith([ha(100, fields), ha(101)], { haRules: [nodeRule(rule)] });
    expect(workloads.map(placesOf)).toEqual([places, 'any']);
  });

  test('failback passes over nodes that are not available', async () => {
    const { server, read } = await setUpGuests([ha(100)], {
      haRules: [nodeRule({ nodes: 'c:2,b:1' })],
    });
    server.cluster.nodes[2].maintenance = true;
    expect(placesOf((await read()).workloads[0])).toBe('ab');
    server.cluster.nodes[1].status = 'offline';
    expect(placesOf((await read()).workloads[0])).toBe('any');
  });

  test.each([
    [8, { nodes: 'a:2,b' }, 'a'],
    [8, { nodes: 'a:2,b', nofailback: 1 }, 'any'],
    [8, { nodes: 'a:2,b', nofailback: 1, restricted: 1 }, 'ab'],
    [9, { nodes: 'a:2,b' }, 'a'],
    [9, undefined, 'any'],
  ])('on %i the group %j allows %s', async (version, group, places) => {
    const haGroups = group ? [{ group: 'g', ...group }] : [];
    const reading = await readWith([ha(100, { ha: { group: 'g' } })], { haGroups }, { version });
    expect([placesOf(reading.workloads[0]), reading.warnings]).toEqual([places, []]);
  });
});

describe('resource affinity', () => {
  test("partners share each other's rules, and are not kept apart from each other", async () => {
    const haRules = [
      together('p', 'vm:100,vm:101'),
      together('q', 'vm:101,vm:102'),
      apart('x', 'vm:100,vm:103'),
      nodeRule({ nodes: 'a,c' }),
    ];
    const reading = await readWith([ha(100), ha(101), ha(102), ha(103, { node: 'b' })], {
      haRules,
    });
    const joined = ['together ha/p', 'together ha/q'];
    expect(rulesOf(reading)).toEqual([
      ['apart ha/x', ...joined],
      ['apart ha/x/101', ...joined],
      ['apart ha/x/102', ...joined],
      ['apart ha/x', 'apart ha/x/101', 'apart ha/x/102'],
    ]);
    expect(reading.workloads.map(placesOf)).toEqual(['ac', 'ac', 'ac', 'any']);
  });

  test('a stopped member on the same node does not break a negative rule', async () => {
    const guests = [
      ha(100, { status: 'stopped' }),
      ha(101),
      ha(102, { status: 'stopped', node: 'b' }),
    ];
    const reading = await readWith(guests, { haRules: [apart('x', 'vm:100,vm:101,vm:102')] });
    expect(rulesOf(reading)).toEqual([[], ['apart ha/x'], ['apart ha/x']]);
  });

  test('a stopped member elsewhere does not break a positive rule, but holds its partners', async () => {
    const guests = [ha(100, { status: 'stopped', node: 'b' }), ha(101)];
    const reading = await readWith(guests, { haRules: [together('p', 'vm:100,vm:101')] });
    expect(rulesOf(reading)).toEqual([[], ['together ha/p']]);
    expect(reading.workloads[1].lock).toContain('stopped member guest-100 (100)');
  });
});

test.each(['/cluster/ha/resources', '/cluster/ha/rules', '/cluster/options'])(
  'without %s, HA guests are locked and the read goes on',
  async (path) => {
    const { server, read } = await setUpGuests([ha(100), guest(101)]);
    server.faults.push({ path, status: 500 });
    const { workloads, warnings } = await read();
    expect(workloads.map(({ lock }) => lock)).toEqual(['HA rules unknown', undefined]);
    expect(warnings).toEqual([expect.stringContaining(path)]);
  },
);

test.each([
  [{ ha: 'dynamic', 'ha-auto-rebalance': '1' }, ['100']],
  [{ ha: 'basic', 'ha-auto-rebalance': 1 }, []],
  [{ ha: 'static' }, []],
])("with crs %j, Proxmox's rebalancer has %j", async (crs, ids) => {
  const guests = [
    ha(100),
    ha(101, { ha: { 'auto-rebalance': 0 } }),
    ha(102, { status: 'stopped' }),
    guest(103),
  ];
  const { workloads, warnings } = await readWith(guests, { crs });
  expect(workloads.filter(({ balancedBy }) => balancedBy).map(({ id }) => id)).toEqual(ids);
  expect(warnings).toEqual(ids.map(() => expect.stringContaining('auto rebalancer is on')));
});

describe('a node says what would refill it', () => {
  const command = 'ha-manager crm-command node-maintenance enable a';

  test.each([
    [{ ha: 'dynamic', 'ha-auto-rebalance': 1 }, 'auto rebalancer is on'],
    [{ 'ha-rebalance-on-start': 1 }, 'ha-rebalance-on-start'],
  ])('with crs %j', async (crs, cause) => {
    const { nodes, warnings } = await readWith([ha(100)], { crs });
    expect(nodes[0].refillWarning).toContain(cause);
    expect(nodes[0].refillWarning).toContain(command);
    expect(warnings).toEqual([expect.stringContaining(cause)]);
  });

  test('in maintenance, or when HA cannot be read, and otherwise not', async () => {
    const { server, read } = await setUpGuests([ha(100)]);
    server.cluster.nodes[1].maintenance = true;
    const back = expect.stringContaining('back to b when maintenance ends');
    expect((await read()).nodes.map((node) => node.refillWarning)).toEqual([
      undefined,
      back,
      undefined,
    ]);
    server.faults.push({ path: '/cluster/options', status: 500 });
    expect((await read()).nodes[0].refillWarning).toContain(command);
  });
});

test('HA adds three calls to a poll, however many guests it has', async () => {
  const { server, read } = await setUpGuests(Array.from({ length: 500 }, (_, i) => ha(100 + i)));
  await read();
  takePaths(server);
  await read();
  expect(takePaths(server)).toHaveLength(3 + 3 + 3);
});
