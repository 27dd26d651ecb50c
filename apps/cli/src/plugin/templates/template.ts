import { SDK_VERSION } from '@berth/sdk';

/** What differs between the kinds of plugin that `berth plugin new` makes. */
export interface Template {
  /** The start of the README, after the title. */
  readonly purpose: string;
  /** What goes in `berth.yaml`, after `plugins`. */
  readonly configuration: string;
  /** By path in the package. */
  readonly files: Readonly<Record<string, string>>;
}

/** The module round one extension. Berth hands it the SDK, and lends it `@berth/scoring`. */
export function pluginModule(imports: string, sdkNames: string, body: string, end = ''): string {
  return `import { readFileSync } from 'node:fs';
${imports}
const { name, version } = JSON.parse(readFileSync(new URL('package.json', import.meta.url), 'utf8'));

// Berth calls this with its SDK, so there is nothing to install.
export default ({ ${sdkNames} }) => ({
  name,
  version,
  sdk: '^${SDK_VERSION}',
${body}
});
${end}`;
}

export const CONFORMANCE_TEST = `test('passes the conformance suite', async () => {
  const { results } = await berth('plugin', 'test', '.');
  assert.deepEqual(results.filter(({ status }) => status !== 'passed'), []);
});`;

const TEST_IMPORTS = `import assert from 'node:assert/strict';
import { test } from 'node:test';
import { berth } from './berth.js';`;

/** For a strategy or a filter, whose `tests` have Berth decide on a sample cluster. */
export function decidingFiles(
  module: string,
  configuration: string,
  inventory: string,
  tests: readonly string[],
): Template['files'] {
  return {
    'index.js': module,
    'test/plugin.test.js': [TEST_IMPORTS, ...tests].join('\n\n'),
    'test/cluster.yaml': inventory,
    'test/berth.yaml': `plugins: [../index.js]\n${configuration}\n`,
  };
}
