import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { accountFor, spawnOptionsFor } from '../src/account.js';
import { findPostgresBinaries } from '../src/index.js';
import { liveProcess } from '../src/processes.js';
import {
  killHard,
  nextLine,
  pidFile,
  readNote,
  serverPid,
  spawnBerth,
  spawnInGroup,
  start,
  tempDir,
  writeNote,
} from './support.js';

const eventually = (check) => vi.waitUntil(check, { timeout: 50_000, interval: 5 });

/** A data folder whose Berth process was killed, leaving Postgres running. */
async function orphanedDataDir() {
  const dataDir = tempDir();
  const berth = spawnBerth(dataDir);
  await writeNote(await nextLine(berth));
  await killHard(berth);
  return dataDir;
}

async function zombiePid() {
  // The shell becomes a sleep, which never reaps the child that it inherits.
  const pid = Number(
    await nextLine(spawnInGroup('sh', ['-c', 'sleep 0.2 & echo $!; exec sleep 600'])),
  );
  await eventually(() => !liveProcess(pid));
  return pid;
}

async function otherServerPid() {
  const dataDir = tempDir();
  await start(dataDir);
  return serverPid(dataDir);
}

describe('after kill -9', () => {
  it('adopts the orphaned server, and stops it', async () => {
    const dataDir = await orphanedDataDir();
    const orphan = serverPid(dataDir);
    const postgres = await start(dataDir);
    expect(serverPid(dataDir)).toBe(orphan);
    expect(await readNote(postgres.url)).toBe('kept');
    await postgres.stop();
    expect(existsSync(pidFile(dataDir))).toBe(false);
  });

  it.each([
    ['the dead server', (text) => text],
    ['nothing', () => ''],
    ['a zombie', async (text) => text.replace(/^\d+/, await zombiePid())],
    ['another program', (text) => text.replace(/^\d+/, spawnInGroup('sleep', ['600']).pid)],
    ['another Postgres', async (text) => text.replace(/^\d+/, await otherServerPid())],
  ])('recovers when Postgres died too and its pid file names %s', async (_, rewrite) => {
    const dataDir = await orphanedDataDir();
    const pid = serverPid(dataDir);
    process.kill(pid, 'SIGKILL');
    await eventually(() => !liveProcess(pid));
    writeFileSync(pidFile(dataDir), await rewrite(readFileSync(pidFile(dataDir), 'utf8')));
    expect(await readNote((await start(dataDir)).url)).toBe('kept');
  });

  it('starts over when initdb was interrupted', async () => {
    const dataDir = tempDir();
    const drafts = () => readdirSync(dataDir).filter((name) => name.includes('initdb'));
    const berth = spawnBerth(dataDir);
    await eventually(() => drafts().some((name) => existsSync(join(dataDir, name, 'PG_VERSION'))));
    process.kill(-Number(berth.pid), 'SIGKILL');

    const { url } = await start(dataDir);
    await writeNote(url);
    expect(await readNote(url)).toBe('kept');
    expect(drafts()).toEqual([]);
  });
});

describe('what is not ours to fix', () => {
  it('leaves a damaged cluster as it is', async () => {
    const dataDir = tempDir();
    await (await start(dataDir)).stop();
    rmSync(join(dataDir, 'postgres', 'PG_VERSION'));
    await expect(start(dataDir)).rejects.toThrow('has files but no PG_VERSION');
    expect(existsSync(join(dataDir, 'postgres', 'base'))).toBe(true);
  });

  it('respects the lock of a server started by hand', async () => {
    const dataDir = tempDir();
    await (await start(dataDir)).stop();
    const dir = join(dataDir, 'postgres');
    const pgCtl = (...args) =>
      execFileSync(`${findPostgresBinaries()}/pg_ctl`, ['-D', dir, ...args], {
        ...spawnOptionsFor(accountFor(dir)),
        stdio: 'ignore',
      });
    pgCtl('start', '-o', `-F -h '' -k ${dir}`);
    onTestFinished(() => void pgCtl('stop'));

    const pid = serverPid(dataDir);
    await expect(start(dataDir)).rejects.toThrow(`Berth did not start (pid ${pid})`);
    expect(serverPid(dataDir)).toBe(pid);
  });
});
