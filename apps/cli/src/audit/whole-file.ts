import { randomUUID } from 'node:crypto';
import { rmSync } from 'node:fs';
import { open, realpath, rename, stat } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';

const SIGNALS = ['SIGINT', 'SIGTERM'] as const;

/** Whether writing to `path` would lose anything. */
export async function hasContent(path: string): Promise<boolean> {
  const existing = await stat(path).catch(() => undefined);
  return existing !== undefined && existing.isFile() && existing.size > 0;
}

/**
 * The file appears only once it is whole. Until then, an earlier one stays as it is. A new one is
 * its owner's alone, since the history is of every tenant.
 */
export async function writeWhole(
  path: string,
  content: AsyncIterable<Uint8Array> | Iterable<string>,
): Promise<void> {
  const existing = await stat(path).catch(() => undefined);
  // A rename would replace a device or a pipe.
  if (existing && !existing.isFile()) throw new Error(`${path} is not a regular file.`);
  const target = existing ? await realpath(path) : path;
  const partial = `${target}.${randomUUID().slice(0, 8)}.partial`;
  const discard = () => rmSync(partial, { force: true });
  const interrupt = (signal: NodeJS.Signals) => {
    discard();
    process.kill(process.pid, signal);
  };
  for (const signal of SIGNALS) process.once(signal, interrupt);
  try {
    const file = await open(partial, 'wx', existing?.mode ?? 0o600);
    await pipeline(content, file.createWriteStream({ flush: true }));
    await rename(partial, target);
  } finally {
    discard();
    for (const signal of SIGNALS) process.off(signal, interrupt);
  }
}
