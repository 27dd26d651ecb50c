import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import {
  derivedFields,
  needsOf,
  publicPackages,
  readManifest,
  shippedPackages,
  workspacePackages,
} from '../../../tools/scripts/packaging/workspace.js';
import { root } from '../../../tools/scripts/run.mjs';

const member = (group, name, dependencies = {}, more = {}) => ({
  group,
  manifest: { name, version: '1.0.0', dependencies, ...more },
});
const cli = (dependencies) => member('apps', 'cli', dependencies, { bin: { berth: 'berth.js' } });

test('the root has the version and dependencies that "npm run generate" writes', () => {
  const { version, dependencies } = readManifest(root);
  expect({ version, dependencies }).toEqual(derivedFields());
});

test('a library ships only if an app or a plugin needs it, and so do its dependencies', () => {
  const all = [
    cli({ used: 'workspace:^' }),
    member('packages', 'used', { deep: 'workspace:^' }),
    member('packages', 'deep', { zod: '^4.0.0' }),
    member('packages', 'unused', { ws: '^8.0.0' }),
  ];
  expect(shippedPackages(all).map(({ manifest }) => manifest.name)).toEqual([
    'cli',
    'used',
    'deep',
  ]);
  expect(derivedFields(all).dependencies).toEqual({ zod: '^4.0.0' });
});

test('two ranges for one dependency are refused', () => {
  const all = [cli({ zod: '^4.0.0' }), member('plugins', 'old', { zod: '^3.0.0' })];
  expect(() => derivedFields(all)).toThrow('cli needs zod ^4.0.0, and old needs ^3.0.0');
});

test('a public package has a README, and needs no private one', () => {
  const all = workspacePackages();
  const isPrivate = (name) =>
    all.some(({ manifest }) => manifest.name === name && manifest.private);
  for (const { folder, manifest } of publicPackages()) {
    expect({
      name: manifest.name,
      hasReadme: existsSync(join(folder, 'README.md')),
      privateNeeds: needsOf(manifest).filter(([name]) => isPrivate(name)),
    }).toEqual({ name: manifest.name, hasReadme: true, privateNeeds: [] });
  }
});
