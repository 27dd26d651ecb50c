import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseInput } from '@berth/sdk';
import { describe, expect, it, onTestFinished } from 'vitest';
import { connectKubernetes, kubernetesOptions } from '../src/index.js';
import { failure, kubeNode, kubePod, startKubernetesServer } from '../src/test-server/index.js';

const signal = new AbortController().signal;
const layout = { pools: [], memberOf: () => undefined };

async function serve(settings = {}, more = {}) {
  const server = await startKubernetesServer(settings);
  onTestFinished(() => server.close());
  const options = kubernetesOptions.parse({ server: server.url, token: server.token, ...more });
  return { server, kubernetes: connectKubernetes(options, { resolvePath: (path) => path }) };
}

describe('options', () => {
  it.each([
    [{}, 'needs kubeconfig, or server and token, or inCluster: true'],
    [{ context: 'prod' }, 'needs kubeconfig'],
    [{ inCluster: false }, 'needs kubeconfig'],
    [{ kubeconfig: 'k', inCluster: true }, 'inCluster: does not go with kubeconfig'],
    [{ kubeconfig: 'k', token: 't' }, 'token: goes only with server'],
    [{ server: 'https://k.example' }, 'token: is missing'],
    [{ server: 'http://k.example', token: 't' }, 'server: must use https'],
    [{ server: 'https://a:b@k.example', token: 't' }, 'server: must not hold credentials'],
    [{ server: 'https://k.example', token: 'a\nb' }, 'token: must be a bearer token'],
  ])('refuses %j', (options, message) => {
    expect(() => parseInput(kubernetesOptions, options)).toThrow(message);
  });
});

describe('a read', () => {
  const nodes = ['a', 'b', 'c'].map((name) => kubeNode(name));

  it('follows every page', async () => {
    const pods = ['p', 'q', 'r', 's', 't'].map((name) => kubePod(name));
    const { kubernetes } = await serve({ nodes, pods, pageSize: 2 });
    const { inventory } = (await kubernetes.read(signal)).inventory(layout);
    expect([inventory.nodes?.length, inventory.pending?.length]).toEqual([3, 5]);
  });

  it('fails when a later page does', async () => {
    const intercept = ({ query }) => (query.has('continue') ? failure(410, 'too old') : undefined);
    const { kubernetes } = await serve({ nodes, pageSize: 2, intercept });
    await expect(kubernetes.read(signal)).rejects.toThrow('410 to GET /api/v1/nodes: too old');
  });

  it('does not take another service for an empty cluster', async () => {
    const { kubernetes } = await serve({ intercept: () => ({ status: 200, body: {} }) });
    await expect(kubernetes.read(signal)).rejects.toThrow('is not a list');
  });

  it.each(['nodes', 'pods', 'daemonsets.apps'])('names the right to list %s', async (resource) => {
    const { kubernetes } = await serve({ forbidden: [resource.replace('.apps', '')] });
    const fix = `grant Berth's account the RBAC right to list ${resource} across the cluster`;
    await expect(kubernetes.read(signal)).rejects.toThrow(fix);
    const findings = await kubernetes.check(signal);
    expect(findings.filter(({ level }) => level !== 'ok')).toMatchObject([{ level: 'error', fix }]);
  });

  it('goes on without the right to list budgets, and keeps the nodes that have pods', async () => {
    const pods = [
      kubePod('p', { nodeName: 'a', owner: 'ReplicaSet' }),
      kubePod('bare', { nodeName: 'b' }),
      kubePod('waiting'),
    ];
    const { kubernetes } = await serve({ nodes, pods, forbidden: ['poddisruptionbudgets'] });
    const right = 'RBAC right to list poddisruptionbudgets.policy across the cluster';
    const named = expect.stringContaining(right);
    expect((await kubernetes.read(signal)).inventory(layout)).toMatchObject({
      inventory: {
        workloads: [{ lock: named }, { lock: named }],
        pending: [{ name: 'default/waiting' }],
      },
      warnings: [named],
    });
    const findings = await kubernetes.check(signal);
    expect(findings.filter(({ level }) => level !== 'ok')).toMatchObject([
      { level: 'warning', fix: named },
    ]);
  });

  it('goes on without the right to list volumes, and keeps every node', async () => {
    const pods = [kubePod('waiting')];
    const { kubernetes } = await serve({ nodes, pods, forbidden: ['persistentvolumes'] });
    const named = expect.stringContaining('RBAC right to list persistentvolumes across');
    expect((await kubernetes.read(signal)).inventory(layout)).toMatchObject({
      inventory: {
        nodes: nodes.map(() => ({ status: 'ready', protected: true, statusReason: named })),
        pending: [{ name: 'default/waiting' }],
      },
      warnings: [named],
    });
    const findings = await kubernetes.check(signal);
    expect(findings.filter(({ level }) => level !== 'ok')).toMatchObject([
      { level: 'warning', fix: named },
    ]);
  });

  it('goes on without the right to list claims, and says that their zones are unchecked', async () => {
    const pods = [
      kubePod('db', { volumes: [{ name: 'v', persistentVolumeClaim: { claimName: 'data' } }] }),
    ];
    const { kubernetes } = await serve({ nodes, pods, forbidden: ['persistentvolumeclaims'] });
    const named = expect.stringContaining('RBAC right to list persistentvolumeclaims across');
    const { inventory } = (await kubernetes.read(signal)).inventory(layout);
    expect(inventory.pending).toMatchObject([{ unchecked: [named] }]);
    const findings = await kubernetes.check(signal);
    expect(findings.filter(({ level }) => level !== 'ok')).toMatchObject([
      { level: 'warning', fix: named },
    ]);
  });

  const busy = (status, seconds) => ({
    ...failure(status, 'busy'),
    headers: { 'retry-after': seconds },
  });

  it.each([429, 503])('asks again for a page that got %i with Retry-After', async (status) => {
    const replies = [busy(status, '0'), busy(status, '0')];
    const intercept = ({ query }) => (query.has('continue') ? replies.pop() : undefined);
    const { kubernetes } = await serve({ nodes, pageSize: 2, intercept });
    expect((await kubernetes.read(signal)).nodes).toHaveLength(3);
    expect(replies).toEqual([]);
  });

  it.each([
    [busy(429, '0'), 5],
    [busy(429, '3600'), 1],
    [failure(503, 'down'), 1],
  ])('gives up on %j after %i attempts', async (reply, attempts) => {
    let calls = 0;
    const { kubernetes } = await serve({ intercept: () => (calls++, reply) });
    await expect(kubernetes.read(signal)).rejects.toThrow(`answered ${reply.status}`);
    expect(calls).toBe(attempts);
  });

  it('gives up on a silent server', async () => {
    const silent = { intercept: () => new Promise(() => {}) };
    const { kubernetes } = await serve(silent, { timeoutSeconds: 0.05 });
    await expect(kubernetes.read(signal)).rejects.toThrow('no answer within 0.05 s');
  });

  it('stops when told to', async () => {
    const stop = new AbortController();
    const { kubernetes } = await serve({
      intercept: () => new Promise(() => stop.abort(new Error('stopping'))),
    });
    await expect(kubernetes.read(stop.signal)).rejects.toThrow(/^stopping$/);
  });

  it('sees the test server bind what fits', async () => {
    const pods = [kubePod('p', { cpu: '3' }), kubePod('q', { cpu: '2' })];
    const { kubernetes } = await serve({ nodes: [kubeNode('a')], pods, bind: true });
    expect((await kubernetes.read(signal)).inventory(layout).inventory).toMatchObject({
      workloads: [{ id: 'default/p', nodeId: 'a' }],
      pending: [{ name: 'default/q' }],
    });
  });
});

describe('a kubeconfig', () => {
  async function withFile(more = {}) {
    const { server } = await serve({ nodes: [kubeNode('a')] });
    const folder = await mkdtemp(join(tmpdir(), 'berth-kubeconfig-'));
    onTestFinished(() => rm(folder, { recursive: true }));
    const write = (text) => writeFile(join(folder, 'config'), text);
    const writeUser = (user) =>
      write(
        JSON.stringify({
          clusters: [{ name: 'c', cluster: { server: server.url } }],
          users: [{ name: 'u', user }],
          contexts: [{ name: 'prod', context: { cluster: 'c', user: 'u' } }],
        }),
      );
    const options = kubernetesOptions.parse({ kubeconfig: 'config', context: 'prod', ...more });
    const kubernetes = connectKubernetes(options, { resolvePath: (path) => join(folder, path) });
    return { server, kubernetes, write, writeUser };
  }

  it('is read again after its token was refused', async () => {
    const { server, kubernetes, writeUser } = await withFile();
    await writeUser({ token: 'expired' });
    await expect(kubernetes.read(signal)).rejects.toThrow('did not accept the credentials');
    await writeUser({ token: server.token });
    expect((await kubernetes.read(signal)).nodes).toMatchObject([{ name: 'a' }]);
  });

  it('may get its token from a program', async () => {
    const { server, kubernetes, writeUser } = await withFile();
    const credential = JSON.stringify({ status: { token: server.token } });
    await writeUser({
      exec: { command: process.execPath, args: ['-p', JSON.stringify(credential)] },
    });
    expect((await kubernetes.read(signal)).nodes).toHaveLength(1);
  });

  it.each([0, 490])('has its token blanked in a reply, after %i characters', async (length) => {
    const { server, kubernetes, writeUser } = await withFile();
    await writeUser({ token: server.token });
    server.intercept = () => failure(502, 'x'.repeat(length) + server.token);
    await expect(kubernetes.read(signal)).rejects.toThrow(/: x*\[redacted\]$/);
  });

  it('lists its contexts when the chosen one is missing', async () => {
    const { kubernetes, writeUser } = await withFile({ context: 'dev' });
    await writeUser({});
    expect(await kubernetes.check(signal)).toMatchObject([{ fix: 'set context to one of prod' }]);
  });

  it('is never quoted', async () => {
    const { kubernetes, write } = await withFile();
    await write('users:\n  - user: { token: hunter2\n - broken');
    await expect(kubernetes.read(signal)).rejects.toThrow(/: it is not valid YAML at line 3$/);
  });
});
