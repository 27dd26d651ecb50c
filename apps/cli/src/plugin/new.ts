import { mkdir, realpath, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { loadRegistry } from '@berth/host';
import { InvalidArgumentError } from 'commander';
import { paragraphs, print } from '../output.js';
import { connectorTemplate } from './templates/connector.js';
import { filterTemplate } from './templates/filter.js';
import { configurationOf, packageFiles } from './templates/package.js';
import { rebalancerTemplate } from './templates/rebalancer.js';
import { strategyTemplate } from './templates/strategy.js';

export const KINDS = {
  strategy: { template: strategyTemplate, catalog: 'strategies' },
  rebalancer: { template: rebalancerTemplate, catalog: 'strategies' },
  connector: { template: connectorTemplate, catalog: 'connectors' },
  filter: { template: filterTemplate, catalog: 'filters' },
} as const;

/** It has to do as a folder, as part of an npm name, and in the generated code. */
export function parsePluginName(written: string): string {
  if (/^[a-z][a-z0-9_-]{0,63}$/.test(written)) return written;
  throw new InvalidArgumentError(
    'Start with a lower-case letter, and go on with up to 63 of those, digits, - and _, as in bin-packing.',
  );
}

async function claimFolder(name: string): Promise<void> {
  try {
    await mkdir(name);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
    throw new Error(`./${name} already exists, and was left as it is. Choose another name.`);
  }
}

export async function newPlugin(name: string, { kind }: { kind: keyof typeof KINDS }) {
  const builtIn = await loadRegistry({ specifiers: [], folder: process.cwd() });
  if (builtIn[KINDS[kind].catalog].byName.has(name)) {
    throw new Error(`Berth has a ${kind} "${name}" of its own. Choose another name.`);
  }
  const template = KINDS[kind].template(name);
  const files = packageFiles(name, template, await realpath(process.argv[1]!));

  await claimFolder(name);
  for (const [path, content] of Object.entries(files)) {
    await mkdir(dirname(join(name, path)), { recursive: true });
    await writeFile(join(name, path), content, { flag: 'wx' });
  }
  print(
    paragraphs(
      `Made the ${kind} "${name}" in ./${name}. It works as it is, with nothing to install.`,
      `1. Edit ${name}/index.js.`,
      `2. Test it:\n\n   berth plugin test ./${name}\n   npm test --prefix ${name}`,
      `3. Add it to berth.yaml:\n\n${configurationOf(name, template).replace(/^/gm, '   ')}`,
    ),
  );
}
