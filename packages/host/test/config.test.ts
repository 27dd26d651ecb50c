import { describe, expect, it } from 'vitest';
import { findConfig, loadSetup } from '../src/index.js';
import { failureOf, folderWith, pluginSource, setUp } from './folder.js';

const lab = (fields = {}) => ({ id: 'lab', connector: 'inventory', ...fields });
const polled = (fields = {}) => lab({ options: { file: 'lab.yaml' }, ...fields });
const clusterOf = async (config, options?) => (await setUp(config, options)).clusters[0];

describe('a configuration', () => {
  it.each(['', '# nothing yet\n', 'clusters:\n'])(
    '%j has the built-in plugins and no clusters',
    async (text) => {
      const { clusters, registry, defaultPolicy } = await setUp(text);
      expect(clusters).toEqual([]);
      expect([...registry.strategies.byName.keys()]).toEqual(
        expect.arrayContaining(['weighted-score', 'topsis', 'bruteforce']),
      );
      expect(registry.pluginsFor('place', defaultPolicy).strategy.name).toBe('weighted-score');
      expect(registry.pluginsFor('migrate', defaultPolicy).strategy.name).toBe('relieve');
    },
  );

  it('is the file that is given, else the one in BERTH_CONFIG, which must exist', async () => {
    const pathOf = await folderWith({});
    const env = { BERTH_CONFIG: pathOf('env.yaml') };
    expect(findConfig({ env, configPath: pathOf('given.yaml') })).toBe(pathOf('given.yaml'));
    await expect(loadSetup({ env })).rejects.toThrow(`Cannot read ${pathOf('env.yaml')}`);
  });

  it('limits the age of a polled snapshot to 60 s, and of a pushed one not at all', async () => {
    const { clusters } = await setUp({ clusters: [polled(), lab({ id: 'pushed' })] });
    expect(clusters).toMatchObject([
      { pollSeconds: 10, maxSnapshotAgeSeconds: 60, backend: { pushed: false } },
      { maxSnapshotAgeSeconds: undefined, backend: { pushed: true } },
    ]);
  });

  it('finds a cluster’s file relative to itself', async () => {
    const files = { 'lab.yaml': 'nodes: [{ id: a, cpuCores: 1, memoryMiB: 1 }]' };
    const { backend } = await clusterOf({ clusters: [polled()] }, { files });
    expect(await backend.check()).toEqual([
      { level: 'ok', message: 'Read nodes: 1, workloads: 0, storages: 0.' },
    ]);
  });

  it.each([
    ['cluster', 'is not a known key; use plugins, defaultPolicy, clusters', { cluster: [] }],
    ['clusters[0].polcy', 'is not a known key', { clusters: [lab({ polcy: {} })] }],
    [
      'clusters[0].options.path',
      'is not a known key; use file',
      { clusters: [lab({ options: { path: 'x' } })] },
    ],
    [
      'clusters[0].policy.overcommit.ram',
      'is not a known key; use cpu, memory',
      { clusters: [lab({ policy: { overcommit: { ram: 1 } } })] },
    ],
    [
      'clusters[0].connector',
      'there is no connector "vmware"; use one of inventory',
      { clusters: [lab({ connector: 'vmware' })] },
    ],
    ['clusters[1].id', '"lab" is used twice', { clusters: [lab(), lab()] }],
    [
      'clusters[0].pollSeconds',
      'must be below maxSnapshotAgeSeconds (60)',
      { clusters: [polled({ pollSeconds: 60 })] },
    ],
    [
      'defaultPolicy.place.strategy',
      'there is no strategy "best"; use one of weighted-score',
      { defaultPolicy: { place: { strategy: 'best' } } },
    ],
    [
      'defaultPolicy.place.options.cpuWeight',
      'must be 0 or more',
      { defaultPolicy: { place: { options: { cpuWeight: -1 } } } },
    ],
    [
      'defaultPolicy.filters[0].name',
      'there is no filter "x"; list its plugin under plugins',
      { defaultPolicy: { filters: [{ name: 'x' }] } },
    ],
  ])('names the file, %s and the fix', async (field, fix, config) => {
    const error = await failureOf(setUp(config));
    expect(error).toMatchObject({ code: 'BAD_USER_INPUT', field });
    expect(error.message).toContain(`berth.yaml: ${field}: ${fix}`);
  });

  it('takes extra clusters, unless their ids are in use', async () => {
    const extraClusters = [lab({ id: 'demo' })];
    const { clusters } = await setUp({ clusters: [lab()] }, { extraClusters });
    expect(clusters.map(({ id }) => id)).toEqual(['lab', 'demo']);
    await expect(setUp({ clusters: extraClusters }, { extraClusters })).rejects.toThrow(
      '"demo" is needed for another cluster',
    );
  });
});

describe('${NAME}', () => {
  const noted = (note) => ({ clusters: [lab({ labels: { note } })] });

  it.each([
    ['${A}-${A}', { A: 'x' }, 'x-x'],
    ['${A}', { A: '' }, ''],
    ['$${A} $A', { A: 'x' }, '${A} $A'],
    ['${A}', { A: '${B} $& "}, x: [', B: 'no' }, '${B} $& "}, x: ['],
  ])('%s with %j reads %j', async (written, env, note) => {
    expect((await clusterOf(noted(written), { env })).labels).toEqual({ note });
  });

  it.each(['UNSET', 'constructor'])('that is not set, such as %s, is an error', async (name) => {
    await expect(setUp(noted(`\${${name}}`))).rejects.toThrow(
      `clusters[0].labels.note: set the environment variable ${name}`,
    );
  });

  it('fills a number or a boolean where the setting is one', async () => {
    const defaultPolicy = { spareNodes: '${N}', place: { options: { cpuWeight: '${N}' } } };
    const policy = { migration: { localDisks: '${YES}', restartContainers: '${NO}' } };
    const clusters = [polled({ id: '${N}', pollSeconds: '${POLL}', policy })];
    const env = { N: '2', POLL: '0.5', YES: 'true', NO: 'False' };
    expect(await clusterOf({ defaultPolicy, clusters }, { env })).toMatchObject({
      id: '2',
      pollSeconds: 0.5,
      policy: {
        spareNodes: 2,
        place: { options: { cpuWeight: 2 } },
        migration: { localDisks: true, restartContainers: false },
      },
    });
  });

  it('fills a number in a fallback’s options', async () => {
    const place = { fallback: { name: 'topsis', options: { cpuWeight: '${N}' } } };
    const { defaultPolicy } = await setUp({ defaultPolicy: { place } }, { env: { N: '2' } });
    expect(defaultPolicy.place.fallback.options).toEqual({ cpuWeight: 2 });
  });

  it('leaves a password of digits as text, beside an option that is a number', async () => {
    const source = pluginSource(`connectors: [{
      name: 'acme',
      options: z.object({ password: secret(), port: z.int() }),
      connect: ({ password, port }) => ({
        read: async () => ({ inventory: { seen: [password.reveal(), port] } }),
      }),
    }]`);
    const clusters = [lab({ connector: 'acme', options: { password: '${N}', port: '${N}' } })];
    const { backend } = await clusterOf(
      { plugins: ['./acme.mjs'], clusters },
      { files: { 'acme.mjs': source }, env: { N: '0123' } },
    );
    expect((await backend.read()).inventory).toEqual({ seen: ['0123', 123] });
  });

  it.each([
    ['${POLL}', ''],
    ['${POLL}', 'soon'],
  ])('makes no number of %j with %j', async (pollSeconds, POLL) => {
    await expect(setUp({ clusters: [polled({ pollSeconds })] }, { env: { POLL } })).rejects.toThrow(
      'clusters[0].pollSeconds: must be a finite number',
    );
  });

  it('need not be set in a comment, or in clusters that are left out', async () => {
    expect((await setUp('# ${UNSET}\nclusters: []')).clusters).toEqual([]);
    expect((await setUp(noted('${UNSET}'), { withoutClusters: true })).clusters).toEqual([]);
  });
});

describe('${file:PATH}', () => {
  const source = pluginSource(`connectors: [{
    name: 'acme',
    options: z.object({ note: z.string() }),
    connect: ({ note }) => ({ read: async () => ({ inventory: note, warnings: ['It said ' + note] }) }),
  }]`);
  const readWith = async (note, secret) => {
    const clusters = [lab({ connector: 'acme', options: { note } })];
    const files = { 'acme.mjs': source, 'secrets/key': secret };
    return (await clusterOf({ plugins: ['./acme.mjs'], clusters }, { files })).backend.read();
  };

  it.each([
    ['a line end', 'hunter2\n'],
    ['a byte order mark and CRLF', '\uFEFFhunter2\r\n'],
    ['UTF-16', Buffer.from('\uFEFFhunter2\r\n', 'utf16le')],
  ])('reads a secret with %s, and scrubs it even from a plain option', async (_, secret) => {
    expect(await readWith('me=${file:secrets/key} $${file:x}', secret)).toEqual({
      inventory: 'me=hunter2 ${file:x}',
      warnings: ['It said me=[redacted] ${file:x}'],
    });
  });

  it.each([
    ['secrets/none', 'ENOENT'],
    ['secrets', 'it is not a file'],
    ['secrets/key', 'it is empty'],
  ])('refuses %s, and says why', async (path, cause) => {
    await expect(readWith(`\${file:${path}}`, '\n')).rejects.toThrow(
      new RegExp(`clusters\\[0].options.note: cannot read a secret from .*${path}: ${cause}`),
    );
  });

  it.each([
    { clusters: [lab({ labels: { note: '${file:key}' } })] },
    { clusters: [lab({ policy: { place: { strategy: '${file:key}' } } })] },
    { signIn: { console: { parameters: { key: '${file:key}' } } } },
  ])('is refused where the API would show it: %j', async (config) => {
    const loading = setUp(config, { files: { key: 'hunter2' } });
    await expect(loading).rejects.toThrow('cannot hold a secret');
  });

  it('is not quoted by a complaint, and neither is a credential from the environment', async () => {
    const failing = pluginSource(`connectors: [{
      name: 'acme',
      options: z.object({ note: z.string().refine(() => false, { error: ({ input }) => input + ' is wrong' }) }),
      connect: () => ({}),
    }]`);
    const clusters = [lab({ connector: 'acme', options: { note: '${file:key} ${A_TOKEN}' } })];
    const given = { files: { 'acme.mjs': failing, key: 'hunter2' }, env: { A_TOKEN: 'swordfish' } };
    await expect(setUp({ plugins: ['./acme.mjs'], clusters }, given)).rejects.toThrow(
      '[redacted] [redacted] is wrong',
    );
  });
});

describe('a policy', () => {
  const defaultPolicy = {
    spareNodes: 1,
    overcommit: { cpu: 4, memory: 1 },
    place: { options: { storageWeight: 0 } },
  };

  it('takes each section that a cluster leaves out from defaultPolicy, and replaces the others whole', async () => {
    const own = { overcommit: { cpu: 2 }, place: { strategy: 'topsis' } };
    const { policy } = await clusterOf({ defaultPolicy, clusters: [lab({ policy: own })] });
    expect([policy.spareNodes, policy.overcommit, policy.place]).toEqual([
      1,
      own.overcommit,
      own.place,
    ]);
  });

  it.each([
    [undefined, { cpuWeight: 0.4, memoryWeight: 0.4, storageWeight: 0 }],
    [{ name: 'weighted-score' }, { cpuWeight: 0.4, memoryWeight: 0.4, storageWeight: 0 }],
    [
      { name: 'weighted-score', options: {} },
      { cpuWeight: 0.4, memoryWeight: 0.4, storageWeight: 0.2 },
    ],
    [{ name: 'topsis' }, expect.objectContaining({ cpuWeight: 1, memoryWeight: 5 })],
  ])('gives a request for %j the options %j', async (requested, options) => {
    const setup = await setUp({ defaultPolicy });
    expect(
      setup.registry.pluginsFor('place', setup.defaultPolicy, requested).strategy.options,
    ).toEqual(options);
  });

  it.each([
    [{ name: 'best' }, 'strategy.name'],
    [{ name: 'topsis', options: { cpuWeight: 0, memoryWeight: 0 } }, 'strategy.options'],
  ])('is not blamed for a request for %j', async (requested, field) => {
    const setup = await setUp('');
    expect(() => setup.registry.pluginsFor('place', setup.defaultPolicy, requested)).toThrow(
      expect.objectContaining({ field }),
    );
  });
});
