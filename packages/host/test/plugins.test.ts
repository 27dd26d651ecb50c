import { existsSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { failureOf, folderWith, pluginSource, setUp } from './folder.js';

const strategyNamed = (name, more = '') => `strategies: [{ name: '${name}', place() {}, ${more} }]`;
const withPlugin = (source, config = {}) =>
  setUp({ plugins: ['./acme.mjs'], ...config }, { files: { 'acme.mjs': source } });

describe('a plugin', () => {
  const source = pluginSource(strategyNamed('mine'));

  it.each(['./acme.mjs', './my plugins/köln.mjs'])(
    'is loaded from %s, beside the configuration',
    async (path) => {
      const { registry } = await setUp({ plugins: [path] }, { files: { [path]: source } });
      expect(registry.strategies.versionOf('mine')).toBe('1.2.3');
    },
  );

  it('is loaded by an absolute path', async () => {
    const pathOf = await folderWith({ 'acme.mjs': source });
    const { registry } = await setUp({ plugins: [pathOf('acme.mjs')] });
    expect(registry.strategies.versionOf('mine')).toBe('1.2.3');
  });

  it.each([
    ['an ES module', { type: 'module', exports: { import: './main.js' } }, source],
    [
      'CommonJS',
      { main: 'main.js' },
      `module.exports = { name: 'acme', version: '1.2.3', sdk: '0.x', ${strategyNamed('mine')} };`,
    ],
  ])(
    'is loaded by its npm name as %s, from beside the configuration',
    async (_, manifest, main) => {
      const files = {
        'node_modules/@acme/berth/package.json': JSON.stringify(manifest),
        'node_modules/@acme/berth/main.js': main,
      };
      const { registry } = await setUp({ plugins: ['@acme/berth'] }, { files });
      expect(registry.strategies.versionOf('mine')).toBe('1.2.3');
    },
  );

  it.each([
    ['exports', { name: 'acme', exports: { import: './lib/entry.js' }, main: 'absent.js' }],
    ['main', { main: 'lib/entry.js' }],
  ])('is loaded from its package’s folder, by %s', async (_, manifest) => {
    const files = {
      'folder/package.json': JSON.stringify({ type: 'module', ...manifest }),
      'folder/lib/entry.js': source,
    };
    const { registry } = await setUp({ plugins: ['./folder'] }, { files });
    expect(registry.strategies.versionOf('mine')).toBe('1.2.3');
  });

  it.each(['./absent.mjs', 'berth-strategy-absent'])(
    '%s that is missing is named',
    async (name) => {
      await expect(setUp({ plugins: [name] })).rejects.toThrow(
        `The plugin ${name} cannot be loaded`,
      );
    },
  );

  it.each([
    ['has no default export', 'export const x = 1;', 'default export: is missing'],
    [
      'is an async function',
      'export default async () => { throw new Error("boom"); };',
      'must not be async',
    ],
    ['throws as it loads', 'throw new Error("boom");', 'boom'],
    [
      'is for another SDK',
      pluginSource('', '^9.0.0'),
      "sdk: must be a range that allows this Berth's SDK",
    ],
    ['has no valid SDK range', pluginSource('', 'latest'), 'sdk: must be a range'],
    ['has a misspelt list', pluginSource('strategy: []'), 'strategy: is not a known key'],
    [
      'answers no question',
      pluginSource("strategies: [{ name: 'x' }]"),
      'strategies[0]: answers nothing',
    ],
    [
      'has options that are no schema',
      pluginSource(strategyNamed('x', 'options: {}')),
      'must be a zod schema',
    ],
    [
      'has a filter with no method',
      pluginSource("filters: [{ name: 'x' }]"),
      'filters[0].filter: ',
    ],
  ])('that %s is refused by name', async (_, bad, problem) => {
    const error = await failureOf(withPlugin(bad));
    expect(error).toMatchObject({ code: 'BAD_USER_INPUT', field: 'plugins' });
    expect(error.message).toContain('The plugin ./acme.mjs cannot be loaded');
    expect(error.message).toContain(problem);
  });

  it('cannot take a name that another has', async () => {
    await expect(withPlugin(pluginSource(strategyNamed('topsis')))).rejects.toThrow(
      '@berth/strategy-topsis and acme both define the strategy "topsis"',
    );
  });
});

describe('a plugin’s extensions', () => {
  const source = pluginSource(`
    strategies: [{ name: 'plain', place() {} }, { name: 'shrink', scaleIn() {} }],
    filters: [{ name: 'cap', filter() {}, options: z.strictObject({ max: z.int().default(3) }) }]`);

  it('have their options completed, and described as JSON Schema', async () => {
    const { registry, defaultPolicy } = await withPlugin(source, {
      defaultPolicy: { filters: [{ name: 'cap' }] },
    });
    expect(registry.pluginsFor('place', defaultPolicy).filters).toEqual([
      { name: 'cap', version: '1.2.3', options: { max: 3 } },
    ]);
    expect(registry.filters.optionsSchemaOf(registry.filters.byName.get('cap'))).toMatchObject({
      properties: { max: { type: 'integer', default: 3 } },
    });
  });

  it.each([
    [
      { filters: [{ name: 'cap', options: { max: 1.5 } }] },
      'filters[0].options.max: must be a whole number',
    ],
    [
      { place: { strategy: 'plain', options: { x: 1 } } },
      'place.options.x: is not a known key; remove it',
    ],
    [{ place: { strategy: 'shrink' } }, 'the strategy "shrink" does not place workloads'],
  ])('are checked at the start: %j', async (defaultPolicy, problem) => {
    await expect(withPlugin(source, { defaultPolicy })).rejects.toThrow(problem);
  });

  it('are named, with their plugin, when an option is bad', async () => {
    const defaultPolicy = { filters: [{ name: 'cap', options: { max: 1.5 } }] };
    const error = await failureOf(withPlugin(source, { defaultPolicy }));
    expect(error.field).toBe('defaultPolicy.filters[0].options.max');
    expect(error.message).toContain('(options of the filter "cap", from acme 1.2.3)');
  });

  it('have their connections closed when the start fails', async () => {
    const pathOf = await folderWith({});
    const marking = pluginSource(`connectors: [{
      name: 'acme',
      options: z.string(),
      connect: (path) => ({ read() {}, close: async () => (await import('node:fs')).writeFileSync(path, '') }),
    }]`);
    const clusters = [
      { id: 'good', connector: 'acme', options: pathOf('good') },
      { id: 'bad', connector: 'acme', options: pathOf('bad'), pollSeconds: 600 },
    ];
    await expect(withPlugin(marking, { clusters })).rejects.toThrow('clusters[1].pollSeconds');
    expect(clusters.map(({ options }) => existsSync(options))).toEqual([true, true]);
  });
});
