// What keeps a node although there is room for its work.
import { expect, test } from 'vitest';
import { nodes, setUp } from './support.js';

async function lockOn(job, options = {}) {
  const jobs = [{ id: 'api', on: ['a', 'b'], ...job }];
  const { surveyed } = await setUp({ nodes: nodes('a', 'b'), jobs }, options);
  return (await surveyed()).workload('api').lock;
}
const naming = (text) => text && expect.stringContaining(text);

const MOVABLE = { Meta: { berth_movable: 'true' } };
const STICKY = { EphemeralDisk: { Sticky: true } };
const NEVER_AGAIN = { ReschedulePolicy: { Attempts: 0, Unlimited: false } };
const volume = (more = {}) => ({ Volumes: { v: { Type: 'host', Source: 'pgdata', ...more } } });

test.each([
  [{}, undefined],
  [{ groupSpec: volume() }, '"pgdata"'],
  [{ groupSpec: volume(), spec: MOVABLE }, '"pgdata"'],
  [{ groupSpec: volume(), type: 'batch' }, '"pgdata"'],
  [{ groupSpec: volume({ ReadOnly: true }) }, undefined],
  [{ groupSpec: STICKY }, 'sticky disk'],
  [{ groupSpec: { EphemeralDisk: { Sticky: true, Migrate: true } } }, undefined],
  [{ groupSpec: NEVER_AGAIN }, 'never rescheduled'],
  [{ groupSpec: { ReschedulePolicy: { Attempts: 0, Unlimited: true } } }, undefined],
  [{ on: ['a'] }, 'only replica'],
  [{ on: ['a'], type: 'batch', groupSpec: NEVER_AGAIN }, undefined],
  [{ on: ['a'], groupSpec: { ...STICKY, ...NEVER_AGAIN }, spec: MOVABLE }, undefined],
  [{ on: ['a'], groupSpec: MOVABLE }, undefined],
  [{ on: ['a'], groupSpec: { Meta: { berth_movable: 'false' } }, spec: MOVABLE }, 'only replica'],
  [{ on: ['a'], groupSpec: { Meta: { berth_movable: 'maybe' } } }, 'only replica'],
  [{ on: ['a', 'a'], maxParallel: 2 }, 'stop them all at once'],
  [{ on: ['a'], count: 2, maxParallel: 2 }, 'stop them all at once'],
  [{ on: ['a', 'a'], maxParallel: 2, spec: MOVABLE }, undefined],
  [{ on: ['a', 'a'] }, undefined],
  [{ maxParallel: 2 }, undefined],
  [{ maxParallel: 0, spec: MOVABLE }, 'max_parallel = 0'],
  [{ groupSpec: { Tasks: [{ Driver: 'docker', CSIPluginConfig: { ID: 'ebs' } }] } }, 'CSI plugin'],
  [{ spec: { Version: 4 } }, 'version 0 of its job, and the latest is 4'],
])('a job with %j is locked by %s', async (job, why) => {
  expect(await lockOn(job)).toEqual(naming(why));
});

test.each([
  [{ volumes: ['/srv/pg:/var/lib/postgresql'] }, '"/srv/pg"'],
  [{ volumes: ['C:\\data:C:\\db'] }, '"C:\\data"'],
  [{ volumes: ['${meta.disk}/pg:/data'] }, '"${meta.disk}/pg"'],
  [{ volumes: ['pg:/data'], volume_driver: 'local' }, '"pg"'],
  [{ mount: [{ type: 'volume', source: 'pg' }] }, '"pg"'],
  [{ mounts: [{ type: 'bind', source: '/srv/pg' }] }, '"/srv/pg"'],
  [{ volumes: ['/run/media/disk1/pg:/data'] }, '"/run/media/disk1/pg"'],
  [{ volumes: ['/run/../srv/pg:/data'] }, 'srv/pg"'],
  [{ volumes: ['../../../../srv/pg:/data'] }, 'srv/pg"'],
  [{ mount: [{ type: 'bind', source: '${NOMAD_TASK_DIR}/../../../pg' }] }, '/pg"'],
  [{ volumes: ['/dev/sdb1:/dev/xvda'] }, '"/dev/sdb1"'],
  [{ unveil: ['r:/etc/app', 'rw:/srv/pg'] }, '"/srv/pg"'],
  [{ image_path: '/srv/vm/db.qcow2' }, '"/srv/vm/db.qcow2"'],
  [{ image_path: '/dev/vg0/db' }, '"/dev/vg0/db"'],
  [{ unveil: ['rx:/opt/app', 'rwc:${NOMAD_ALLOC_DIR}'], image_path: 'local/db.img' }, undefined],
  [{ volumes: ['../alloc/data:/data', '/dev/net/tun:/dev/net/tun', '/run/udev:/u'] }, undefined],
  [{ volumes: ['/etc/localtime:/etc/localtime', '/etc/ssl/certs/:/certs'] }, undefined],
  [{ volumes: { other: 'format' } }, 'mounts of the driver docker'],
  [
    { volumes: ['local/conf:/etc/app', '${NOMAD_ALLOC_DIR}/x:/x', '/etc/ssl:/ssl:z,ro'] },
    undefined,
  ],
  [{ volumes: ['/var/run/docker.sock:/var/run/docker.sock', '/dev/fuse:/dev/fuse'] }, undefined],
  [{ mount: [{ type: 'bind', source: '/srv/pg', readonly: true }, { type: 'tmpfs' }] }, undefined],
  [{ mounts: [{ type: 'bind', source: '/srv/pg', options: ['rbind', 'ro'] }] }, undefined],
  [{ mount: [{ type: 'bind', source: 'local' }] }, undefined],
])('a container with %j is locked by %s', async (Config, why) => {
  const groupSpec = { Tasks: [{ Driver: 'docker', Config }] };
  expect(await lockOn({ groupSpec })).toEqual(naming(why));
});

test('the options lift only the locks that they name', async () => {
  const options = { disposableVolumes: ['pgdata'], moveSingleReplicas: true };
  expect(await lockOn({ on: ['a'], groupSpec: volume() }, options)).toBeUndefined();
  expect(await lockOn({ groupSpec: volume({ Source: 'other' }) }, options)).toContain('"other"');
  expect(await lockOn({ groupSpec: STICKY }, options)).toContain('sticky');
});

test("a system job's data on the host protects its nodes", async () => {
  const groupSpec = { Tasks: [{ Driver: 'docker', Config: { volumes: ['/srv/minio/:/data'] } }] };
  const cluster = {
    nodes: nodes('a', 'b'),
    jobs: [{ id: 'minio', type: 'system', on: ['a'], groupSpec }],
  };
  const reasons = (snapshot) =>
    snapshot.nodes.filter((node) => node.protected).map((node) => node.statusReason);

  const { read, surveyed, server } = await setUp(cluster);
  expect(reasons(await read())).toEqual([]);
  server.faults.push({ path: '/job/minio', status: 500, times: 1 });
  expect(reasons(await surveyed())).toEqual(['its system job minio has not been read']);
  expect(reasons(await surveyed())).toEqual([naming('minio writes to "/srv/minio/"')]);

  const listed = await setUp(cluster, { disposableVolumes: ['/srv/minio'] });
  expect(reasons(await listed.surveyed())).toEqual([]);
});

test('a writable host volume protects its node, also while nothing uses it', async () => {
  const having = (name, ReadOnly) => ({ name, hostVolumes: { [name]: { ReadOnly } } });
  const cluster = {
    nodes: [having('pgdata', false), having('certs', true), having('cache', false)],
  };
  const snapshot = await (await setUp(cluster, { disposableVolumes: ['cache'] })).read();
  expect(snapshot.nodes.filter((node) => node.protected)).toMatchObject([
    { labels: { node_name: 'pgdata' }, statusReason: naming('data in "pgdata"') },
  ]);
});

test('where the node list has no host volumes, a node is protected until its record is read', async () => {
  const { read, surveyed, server } = await setUp({ nodes: nodes('a') });
  const headers = { 'x-nomad-token': server.token };
  const rows = await (await fetch(`${server.url}/v1/nodes?resources=true`, { headers })).json();
  const body = JSON.stringify(rows.map((row) => ({ ...row, HostVolumes: undefined })));
  server.faults.push({ path: '/nodes', status: 200, body });
  expect((await read()).node('a').protected).toBe(true);
  expect((await surveyed()).node('a').protected).toBe(false);
});

test('nothing in the demo keeps a node', async () => {
  const snapshot = await (await setUp()).surveyed();
  expect(snapshot.workloads.filter((one) => one.lock ?? one.unchecked?.length)).toEqual([]);
  expect(snapshot.nodes.filter((node) => node.protected)).toEqual([]);
});
