// Vitest's global setup: a folder for what outlasts a test file, removed when the run ends.
import { chmod, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export default async function setup(project) {
  const folder = await mkdtemp(join(tmpdir(), 'berth-run-'));
  // Under root, Postgres runs as another user, who must be able to pass through.
  await chmod(folder, 0o755);
  project.provide('runFolder', folder);
  return () => rm(folder, { recursive: true, force: true });
}
