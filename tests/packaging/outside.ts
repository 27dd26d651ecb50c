// A place outside the checkout, and programs that run there as a user's would.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  chmodSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import { root } from '../../tools/scripts/run.mjs';

const scratch = mkdtempSync(join(tmpdir(), 'berth-packaging-'));
// Under root, Postgres runs as another user, who must be able to pass through.
chmodSync(scratch, 0o755);

/** Not waited for: on a slow disk it takes as long as the installs. */
export function removeScratch() {
  spawn('rm', ['-rf', scratch], { detached: true, stdio: 'ignore' }).unref();
}

const OF_THE_CHECKOUT =
  /^(BERTH_(?!POSTGRES_BIN)|HOST$|PORT$|DATABASE_URL$|NODE_(PATH|ENV)$|INIT_CWD$|GIT_(DIR|INDEX_FILE)$|npm_(?!config_)|npm_config_(local_prefix|loglevel)$)/;

const env = {
  ...Object.fromEntries(Object.entries(process.env).filter(([key]) => !OF_THE_CHECKOUT.test(key))),
  PATH: process.env.PATH.split(delimiter)
    .filter((folder) => !folder.startsWith(root))
    .join(delimiter),
  // Keyed by content, so the clone compiles only what differs from the checkout.
  TURBO_CACHE_DIR: process.env.TURBO_CACHE_DIR ?? join(root, '.turbo', 'cache'),
  npm_config_prefer_offline: 'true',
  npm_config_audit: 'false',
  npm_config_fund: 'false',
  npm_config_update_notifier: 'false',
};

export function folderWith(name, files = {}) {
  const folder = join(scratch, name);
  mkdirSync(folder, { recursive: true });
  for (const [file, text] of Object.entries(files)) writeFileSync(join(folder, file), text);
  return folder;
}

/** Resolves to the standard output. A failure carries both streams. */
export async function run(cwd, program, ...args) {
  try {
    return (await promisify(execFile)(program, args, { cwd, env, maxBuffer: Infinity })).stdout;
  } catch (error) {
    throw new Error(`${error.message}\n${error.stdout}`);
  }
}

/** Without --no, npx would look for a missing command in the registry. */
const NPX_BERTH = ['--no', '--', 'berth'];
export const npxBerth = (cwd, ...args) => run(cwd, 'npx', ...NPX_BERTH, ...args);

/** Runs `use` with the URL and the token of an `npx berth serve`, and then stops it. */
export async function whileServing(cwd, flags, use) {
  const args = [...NPX_BERTH, 'serve', '--port', '0', ...flags];
  const options = { cwd, env: { ...env, BERTH_DATA_DIR: join(cwd, 'data') }, detached: true };
  const child = spawn('npx', args, options);
  let log = '';
  child.stderr.on('data', (text) => (log += text));
  const closed = once(child, 'close');
  const [banner] = await Promise.race([once(child.stdout, 'data'), closed]);
  try {
    const [, url] = /(http\S+)\/graphiql\//.exec(banner) ?? [];
    if (!url) throw new Error(`The server did not start: ${log}`);
    await use({ url, token: readFileSync(join(cwd, 'data', 'admin-token'), 'utf8').trim() });
  } finally {
    // To the whole group, as Ctrl-C does.
    if (child.pid && child.exitCode === null) process.kill(-child.pid, 'SIGINT');
    await closed;
  }
}

/**
 * A repository of one commit with the files of HEAD, or of the folder when it has no .git. So a
 * shallow or detached checkout makes no difference.
 */
export async function repositoryOfHead() {
  const folder = folderWith('repository');
  const git = (...args) => run(folder, 'git', ...args);
  await git('init', '--quiet');
  if (existsSync(join(root, '.git'))) {
    const archive = join(scratch, 'head.tar');
    await run(root, 'git', 'archive', `--output=${archive}`, 'HEAD');
    await run(folder, 'tar', '-xf', archive);
    await git('add', '--all', '--force');
  } else await git(`--work-tree=${root}`, 'add', '--all');
  const author = ['-c', 'user.name=test', '-c', 'user.email=test@example.com'];
  await git(...author, 'commit', '--quiet', '--no-verify', '--no-gpg-sign', '--message=HEAD');
  return folder;
}
