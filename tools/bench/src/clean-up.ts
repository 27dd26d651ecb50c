import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const deferred: (() => Promise<unknown>)[] = [];

/** Leaves a step for the next `cleanUp`, which follows each part at the latest. */
export const defer = (step: () => Promise<unknown>) => void deferred.push(step);

export async function cleanUp(): Promise<void> {
  while (deferred.length > 0) await deferred.pop()!();
}

export async function temporaryFolder(): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), 'berth-bench-'));
  defer(() => rm(folder, { recursive: true, force: true }));
  return folder;
}
