// Starts real programs beside a world's Postgres, as the user that it runs as.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { chown, mkdtemp, rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { onTestFinished } from 'vitest';

const socketDirOf = (world) => decodeURIComponent(new URL(world.databaseUrl).hostname);

/** In /tmp, since a socket's path must be short. */
async function folderFor(world) {
  const { uid, gid } = await stat(socketDirOf(world));
  const folder = await mkdtemp('/tmp/berth-test-');
  await chown(folder, uid, gid);
  onTestFinished(() => rm(folder, { recursive: true, force: true }));
  return { folder, user: { uid, gid, cwd: '/' } };
}

export const lacksPgBouncer =
  spawnSync('pgbouncer', ['--version']).error !== undefined &&
  !process.env.BERTH_REQUIRE_INTEGRATION;

/** Gives the URL of the world's database through a PgBouncer that listens on a Unix socket alone. */
export async function startPgBouncer(world, mode, poolSize) {
  const { folder, user } = await folderFor(world);
  await writeFile(
    join(folder, 'pgbouncer.ini'),
    `[databases]
${world.name} = host=${socketDirOf(world)} user=berth
[pgbouncer]
unix_socket_dir = ${folder}
auth_type = any
pool_mode = ${mode}
default_pool_size = ${poolSize}
server_round_robin = 1
`,
  );
  const child = spawn('pgbouncer', [join(folder, 'pgbouncer.ini')], user);
  const exited = once(child, 'exit');
  onTestFinished(() => void child.kill('SIGKILL'));
  await new Promise((resolve, reject) => {
    createInterface(child.stderr).on(
      'line',
      (line) => line.includes('process up') && resolve(line),
    );
    exited.then(() => reject(new Error('PgBouncer did not start')), reject);
  });
  return `postgresql://berth@${encodeURIComponent(folder)}:6432/${world.name}?sslmode=disable`;
}

/**
 * Gives a small tmpfs, or undefined where none can be mounted. It is mounted in the
 * namespace of a process that ends with this one, so that no mount can be left behind.
 */
export async function mountSmallDisk(world, megabytes) {
  const { folder, user } = await folderFor(world);
  const script = `mount -t tmpfs -o size=${megabytes}m,mode=700 tmpfs ${folder} && echo mounted && exec cat`;
  const child = spawn('unshare', ['--map-root-user', '--mount', 'sh', '-c', script], user);
  onTestFinished(() => void child.kill());
  const isMounted = await Promise.race([
    once(child.stdout, 'data').then(() => true),
    once(child, 'exit').then(
      () => false,
      () => false,
    ),
  ]);
  if (!isMounted) return undefined;
  const path = `/proc/${child.pid}/root${folder}`;
  // Only its owner can make a file in it.
  const asOwner = (program, ...args) => spawnSync(program, args, user);
  return {
    path,
    fill: () => asOwner('dd', 'if=/dev/zero', `of=${path}/filler`, 'bs=1M', `count=${megabytes}`),
    free: () => asOwner('rm', `${path}/filler`),
  };
}
