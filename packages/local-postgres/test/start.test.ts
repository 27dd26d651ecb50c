import {
  appendFileSync,
  chmodSync,
  existsSync,
  mkdirSync,
  rmdirSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { join, relative } from 'node:path';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { defaultDataDir, findPostgresBinaries } from '../src/index.js';
import { asRoot, query, readNote, start, tempDir, writeNote } from './support.js';

const mode = (path) => statSync(path).mode & 0o777;
const setting = async (url, name) => (await query(url, `SHOW ${name}`))[0][name];

afterEach(() => vi.unstubAllEnvs());

describe('startLocalPostgres', () => {
  it('serves a durable UTF8 database on a private socket, whatever PGPORT says', async () => {
    vi.stubEnv('PGPORT', '6543');
    const { url } = await start(tempDir(), true);
    expect(
      await query(
        url,
        'SELECT datname, datcollate FROM pg_database WHERE datname = current_database()',
      ),
    ).toEqual([{ datname: 'berth', datcollate: 'C' }]);
    expect(await setting(url, 'server_encoding')).toBe('UTF8');
    expect(await setting(url, 'fsync')).toBe('on');
    expect(await setting(url, 'listen_addresses')).toBe('');
    expect(mode(await setting(url, 'unix_socket_directories'))).toBe(0o700);
  });

  it('keeps its url and its data across a stop', async () => {
    const dataDir = tempDir();
    const first = await start(dataDir);
    await query(first.url, 'CREATE DATABASE other');
    await writeNote(first.urlFor('other'));
    await first.stop();
    await expect(query(first.url, 'SELECT 1')).rejects.toThrow('ENOENT');

    const second = await start(dataDir);
    await first.stop();
    expect(second.url).toBe(first.url);
    expect(await readNote(second.urlFor('other'))).toBe('kept');
    expect(await setting(second.url, 'fsync')).toBe('off');
  });

  it('takes a long, relative path with spaces and quotes', async () => {
    const parent = tempDir();
    chmodSync(parent, 0o711);
    const dataDir = join(parent, `it's "my" $HOME, café`, 'long'.repeat(40));
    const first = await start(relative(process.cwd(), dataDir));
    await writeNote(first.url);
    const socketDir = await setting(first.url, 'unix_socket_directories');
    expect(mode(socketDir)).toBe(0o700);
    await first.stop();
    expect(existsSync(socketDir)).toBe(false);

    mkdirSync(socketDir);
    chmodSync(socketDir, 0o777);
    await expect(start(dataDir)).rejects.toThrow(`${socketDir} is to hold PostgreSQL's socket`);
    rmdirSync(socketDir);

    expect((await start(dataDir)).url).toBe(first.url);
    expect(await readNote(first.url)).toBe('kept');
  });

  it("reports Postgres's own words when it does not start", async () => {
    const dataDir = tempDir();
    await (await start(dataDir)).stop();
    appendFileSync(join(dataDir, 'postgres', 'postgresql.conf'), 'no_such_setting = 1\n');
    await expect(start(dataDir)).rejects.toThrow(/postgres\.log ends:.*no_such_setting/s);
  });

  it('refuses data of another major version', async () => {
    const dataDir = tempDir();
    await (await start(dataDir)).stop();
    writeFileSync(join(dataDir, 'postgres', 'PG_VERSION'), '99\n');
    await expect(start(dataDir)).rejects.toThrow(/data of PostgreSQL 99.*BERTH_POSTGRES_BIN/);
  });

  it('gives the command to run when there are no binaries', async () => {
    vi.stubEnv('BERTH_POSTGRES_BIN', tempDir());
    expect(findPostgresBinaries()).toBeUndefined();
    await expect(start(tempDir())).rejects.toThrow(/run: .*postgresql/);
  });
});

describe('defaultDataDir', () => {
  it('is .berth in a folder that Postgres can reach', () => {
    const cwd = tempDir();
    chmodSync(cwd, 0o755);
    expect(defaultDataDir(cwd)).toBe(join(cwd, '.berth'));
  });

  it('stays with data that already exists', () => {
    const cwd = tempDir();
    mkdirSync(join(cwd, '.berth', 'postgres'), { recursive: true });
    expect(defaultDataDir(cwd)).toBe(join(cwd, '.berth'));
  });
});

describe.runIf(asRoot)('as root', () => {
  it('runs Postgres unprivileged, and opens the data folder only for passage', async () => {
    const dataDir = tempDir();
    await start(dataDir);
    expect(statSync(join(dataDir, 'postgres')).uid).not.toBe(0);
    expect(mode(dataDir)).toBe(0o711);
    expect(mode(join(dataDir, 'postgres.log'))).toBe(0o600);
  });

  it('names a closed parent and leaves it closed', async () => {
    const parent = tempDir();
    await expect(start(join(parent, 'a', 'data'))).rejects.toThrow(`chmod o+x ${parent};`);
    expect(mode(parent)).toBe(0o700);
  });

  it('defaults to a stable folder of its own for each closed working folder', () => {
    const cwd = tempDir();
    expect(defaultDataDir(cwd)).toMatch(/^\/var\/lib\/berth\/\w+$/);
    expect(defaultDataDir(cwd)).toBe(defaultDataDir(`${cwd}/.`));
    expect(defaultDataDir(cwd)).not.toBe(defaultDataDir(tempDir()));
  });
});
