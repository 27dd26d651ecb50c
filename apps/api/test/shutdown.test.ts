import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { connect } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { loadSetup } from '@berth/host';
import { GiB, node, vm } from '@berth/testkit';
import pg from 'pg';
import { expect, inject, onTestFinished, test } from 'vitest';
import WebSocket from 'ws';
import { startServer } from '../src/index.js';
import { ADMIN_TOKEN, clientFor, refusal } from './support/client.js';
import { clusterOf, host, proxmoxBackend } from './support/proxmox.js';
import { eventually, useWorlds } from './support/world.js';

const newWorld = useWorlds();
const BERTH = `${inject('bundle')}/apps/cli/bin/berth.js`;

async function berthServe(world, config = {}) {
  const configPath = await world.write('served.json', JSON.stringify(config));
  const child = spawn(process.execPath, [BERTH, 'serve', '--port', '0', '--config', configPath], {
    env: { DATABASE_URL: world.databaseUrl, BERTH_ADMIN_TOKEN: ADMIN_TOKEN },
  });
  let log = '';
  child.stderr.on('data', (text) => (log += text));
  const exited = once(child, 'close').then(([code]) => code);
  onTestFinished(() => (child.kill('SIGKILL'), exited));
  const url = /GraphQL +(\S+)\/graphql/.exec(await once(child.stdout, 'data'))[1];
  const logged = () =>
    log
      .trim()
      .split('\n')
      .filter(Boolean)
      .map((line) => JSON.parse(line));
  return { ...clientFor(url), url, exited, logged, terminate: () => child.kill('SIGTERM') };
}

/** Keeps the cluster's requests queued until the function that it returns is called. */
async function lockCluster(world, id) {
  const writer = new pg.Client(world.databaseUrl);
  await writer.connect();
  await writer.query('BEGIN');
  await writer.query('SELECT FROM clusters WHERE id = $1 FOR UPDATE', [id]);
  return () => writer.end();
}

const someoneWaits = (world) =>
  eventually(() =>
    world.sql(
      "SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'",
    ),
  ).not.toEqual([]);

async function openSocket(url) {
  const socket = new WebSocket(`${url.replace('http', 'ws')}/graphql`, 'graphql-transport-ws');
  onTestFinished(() => socket.terminate());
  await once(socket, 'open');
  const payload = { authorization: `Bearer ${ADMIN_TOKEN}` };
  socket.send(JSON.stringify({ type: 'connection_init', payload }));
  await once(socket, 'message');
  const query = 'subscription { actionChanged(clusterId: "c") { id } }';
  socket.send(JSON.stringify({ type: 'subscribe', id: '1', payload: { query } }));
  return socket;
}

test('on SIGTERM it answers what is queued, closes its connections and hands back its leases, although a backend hangs', async () => {
  const world = await newWorld();
  const guest = { vmid: 100, name: 'web', node: 'a', cpuCores: 1, memoryMiB: GiB };
  const { proxmox, config } = await proxmoxBackend(clusterOf([host('a'), host('b')], [guest]));
  config.clusters[0].options.timeoutSeconds = 120;
  const api = await berthServe(world, config);
  await api.put('c', { nodes: [node('a'), node('b')] });

  const preconditions = { method: 'GET', path: /\/migrate$/, connection: 'hang', times: 1 };
  proxmox.faults.push(preconditions);
  await api.execute((await api.evacuate('demo', ['a'])).id);
  await eventually(() => preconditions.times).toBe(0);
  proxmox.faults.push({ connection: 'hang' });
  const planning = api.rebalance('demo');

  const [subscriber, deaf] = [await openSocket(api.url), await openSocket(api.url)];
  deaf.pause();
  const idle = connect(Number(new URL(api.url).port), '127.0.0.1').resume();
  const closed = Promise.all([once(subscriber, 'close'), once(idle, 'close')]);
  const unlock = await lockCluster(world, 'c');
  const query = `mutation ($name: String!) { place(input: { clusterId: "c",
    workloads: [{ name: $name, cpuCores: 1, memoryMiB: 1024 }] }) { outcome } }`;
  const queued = Array.from({ length: 20 }, (_, i) =>
    api.post(JSON.stringify({ query, variables: { name: `vm-${i}` } })),
  );
  await someoneWaits(world);
  expect((await fetch(`${api.url}/readyz`)).status).toBe(200);

  api.terminate();
  await eventually(async () => (await fetch(`${api.url}/readyz`)).status).toBe(503);
  expect((await fetch(`${api.url}/healthz`)).status).toBe(200);
  await eventually(() => world.sql("SELECT FROM leases WHERE kind = 'poll'")).toEqual([]);
  await eventually(() => api.heads().catch(({ code }) => code)).toBe('OVERLOADED');
  await unlock();

  for (const response of await Promise.all(queued)) {
    expect(response.headers.get('connection')).toBe('close');
    expect(await response.json()).toEqual({ data: { place: { outcome: 'DECIDED' } } });
  }
  expect((await planning).kind).toBe('REBALANCE');
  expect(await closed).toEqual([[1001, expect.anything()], [false]]);
  expect(await api.exited).toBe(0);
  expect(await world.sql("SELECT FROM actions WHERE status = 'RUNNING'")).toHaveLength(1);
  expect(await world.sql('SELECT * FROM leases')).toEqual([]);
  expect(api.logged().filter(({ level }) => level > 30)).toEqual([]);
});

test('after a bad frame and an outage of Postgres, it exits with 0 and has printed only JSON', async () => {
  const world = await newWorld();
  const api = await berthServe(world, (await proxmoxBackend()).config);
  await api.cluster('demo');
  const socket = await openSocket(api.url);
  socket.on('error', () => {}).send('x'.repeat(2 ** 21));
  expect((await once(socket, 'close'))[0]).toBe(1009);
  await world.stopPostgres();
  try {
    await sleep(1000);
    api.terminate();
    expect(await api.exited).toBe(0);
  } finally {
    await world.startPostgres();
  }
  expect(api.logged().map(({ msg }) => msg)).toContain('A poll failed');
});

test('a request that outlasts the drain is told to try again', async () => {
  const world = await newWorld();
  const setup = await loadSetup({ configPath: await world.write('empty.json', '{}') });
  onTestFinished(() => setup.close());
  const { databaseUrl } = world;
  const settings = { adminToken: ADMIN_TOKEN, host: '127.0.0.1', port: 0, logLevel: 'silent' };
  const server = await startServer({ setup, databaseUrl, ...settings });
  const api = clientFor(server.url);
  await api.put('c', { nodes: [node('a')] });
  const unlock = await lockCluster(world, 'c');
  const placing = refusal(api.place('c', [vm('x')]));
  await someoneWaits(world);

  const closing = server.close({ drainMs: 100 });
  expect(await placing).toMatchObject({ code: 'SERVER_STOPPED', retryable: true });
  await unlock();
  await closing;
});
