// Rewrites the committed files that follow from the code: schemas/, the generated pages of
// docs/reference/, and the root's dependencies.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { format, resolveConfig } from 'prettier';
import { updateRootManifest } from './packaging/workspace.js';
import { runPnpm } from './pnpm.mjs';
import { generateReference } from './reference/index.js';
import { fail, root } from './run.mjs';
import { generateSchemas } from './schemas/index.js';

updateRootManifest();
if (!runPnpm(['install', '--no-frozen-lockfile', '--prefer-offline'], { quiet: true })) {
  fail('Could not update the lockfile.');
}

mkdirSync(join(root, 'schemas'), { recursive: true });
for (const [name, schema] of Object.entries(await generateSchemas())) {
  const filepath = join(root, 'schemas', name);
  const style = await resolveConfig(filepath);
  writeFileSync(filepath, await format(JSON.stringify(schema), { ...style, filepath }));
}

mkdirSync(join(root, 'docs/reference'), { recursive: true });
for (const [path, page] of Object.entries(await generateReference())) {
  writeFileSync(join(root, path), page);
}
