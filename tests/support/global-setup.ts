// Makes a folder for what outlasts a test file, and removes it when the run ends.
import { chmod, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type {} from 'vitest';
import type { TestProject } from 'vitest/node';
import { bundleIn } from './bundle.js';

declare module 'vitest' {
  interface ProvidedContext {
    runFolder: string;
    /** The root of the bundled copy, from which tests start processes and threads. */
    bundle: string;
  }
}

export default async function setup(project: TestProject) {
  const folder = await mkdtemp(join(tmpdir(), 'berth-run-'));
  // Under root, Postgres runs as another user, who must be able to pass through.
  await chmod(folder, 0o755);
  project.provide('runFolder', folder);
  project.provide('bundle', await bundleIn(folder));
  return () => rm(folder, { recursive: true, force: true });
}
