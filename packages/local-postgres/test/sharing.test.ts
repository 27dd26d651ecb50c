import { existsSync } from 'node:fs';
import { expect, it } from 'vitest';
import { nextLine, pidFile, readNote, spawnBerth, start, tempDir, writeNote } from './support.js';

it('survives Ctrl-C until Berth has drained', async () => {
  const dataDir = tempDir();
  const berth = spawnBerth(dataDir);
  await nextLine(berth);
  process.kill(-Number(berth.pid), 'SIGINT');
  expect(await nextLine(berth)).toBe('drained');
  expect(existsSync(pidFile(dataDir))).toBe(false);
});

it('runs until the last of two processes leaves, whichever started it', async () => {
  const dataDir = tempDir();
  const starter = spawnBerth(dataDir);
  const url = await nextLine(starter);
  await (await start(dataDir)).stop();
  await writeNote(url);

  const last = await start(dataDir);
  starter.kill('SIGINT');
  await nextLine(starter);
  expect(await readNote(url)).toBe('kept');
  await last.stop();
  expect(existsSync(pidFile(dataDir))).toBe(false);
});

it('gives callers that race on a new folder one server', async () => {
  const dataDir = tempDir();
  const [first, second] = await Promise.all([start(dataDir), start(dataDir)]);
  await writeNote(first.url);
  await first.stop();
  expect(await readNote(second.url)).toBe('kept');
});
