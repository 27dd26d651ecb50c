import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { loadSetup } from '../src/index.js';

/** Writes `files` to a folder that lasts for the test. Returns a function from names to paths. */
export async function folderWith(files) {
  const folder = await mkdtemp(join(tmpdir(), 'berth-host-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    await mkdir(dirname(join(folder, name)), { recursive: true });
    await writeFile(join(folder, name), content);
  }
  return (name) => join(folder, name);
}

/** Loads a configuration, given as YAML or as an object, with `files` beside it. */
export async function setUp(config, { files = {}, env = {}, ...options } = {}) {
  const text = typeof config === 'string' ? config : JSON.stringify(config);
  const pathOf = await folderWith({ 'berth.yaml': text, ...files });
  const setup = await loadSetup({ configPath: pathOf('berth.yaml'), env, ...options });
  onTestFinished(() => setup.close());
  return setup;
}

/** The source of a plugin. `body` holds its lists, and may use `z` and `secret`. */
export function pluginSource(body, sdk = '^0.1.0') {
  const sdkUrl = new URL('../node_modules/@berth/sdk/dist/index.js', import.meta.url);
  return `import { z, secret } from '${sdkUrl.href}';
    export default { name: 'acme', version: '1.2.3', sdk: '${sdk}', ${body} };`;
}

export const failureOf = (promise) =>
  promise.then(
    () => Promise.reject(new Error('It did not fail')),
    (error) => error,
  );
