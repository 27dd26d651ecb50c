import { spawnSync } from 'node:child_process';
import { existsSync, statSync } from 'node:fs';
import { userInfo } from 'node:os';
import { shellQuote } from './files.js';

/** The user that Postgres runs as when Berth is root, which Postgres refuses to be. */
export interface Account {
  readonly uid: number;
  readonly gid: number;
}

export function isRoot(): boolean {
  return process.getuid?.() === 0;
}

/** Undefined unless Berth is root: then Postgres simply runs as the same user. */
export function unprivilegedAccount(): Account | undefined {
  if (!isRoot()) return undefined;
  return lookUp('postgres') ?? lookUp('nobody') ?? { uid: 65534, gid: 65534 };
}

/** A cluster keeps its owner, even if a `postgres` user has appeared since `nobody` made it. */
export function accountFor(clusterDir: string): Account | undefined {
  if (!existsSync(clusterDir)) return unprivilegedAccount();
  const { uid, gid } = statSync(clusterDir);
  if (uid !== 0 && isRoot()) return { uid, gid };
  if (uid !== 0 && uid === process.getuid?.()) return undefined;
  const owner = unprivilegedAccount()?.uid ?? userInfo().uid;
  throw new Error(
    `${clusterDir} belongs to uid ${uid}, but PostgreSQL runs as uid ${owner}. ` +
      `As root, run: chown -R ${owner} ${shellQuote(clusterDir)}`,
  );
}

/** Whether the account can enter a folder or run a file. Tried for real, so ACLs count. */
export function canExecute(account: Account | undefined, path: string): boolean {
  return spawnSync('/bin/sh', ['-c', 'test -x "$0"', path], { ...account }).status === 0;
}

/** Postgres gets none of Berth's secrets, and no PGPORT or PGDATA meant for another server. */
export function spawnOptionsFor(account: Account | undefined) {
  const { PATH, LD_LIBRARY_PATH } = process.env;
  return { ...account, cwd: '/', env: { PATH, LD_LIBRARY_PATH, LC_ALL: 'C', TZ: 'UTC' } };
}

function lookUp(name: string): Account | undefined {
  const id = (flag: string) => Number(spawnSync('id', [flag, name], { encoding: 'utf8' }).stdout);
  const uid = id('-u');
  return uid > 0 ? { uid, gid: id('-g') } : undefined;
}
