// etcd, kube-apiserver and kube-scheduler on loopback, and kube-controller-manager on request. There is no kubelet.
import { spawn } from 'node:child_process';
import { generateKeyPairSync, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { request } from 'node:https';
import { createServer } from 'node:net';
import { networkInterfaces, tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { vi } from 'vitest';
import { findProgram } from '../../programs.js';

export const until = (test) => vi.waitFor(test, { timeout: 60_000, interval: 300 });

async function freePorts(count) {
  const servers = Array.from({ length: count }, () => createServer().listen(0, '127.0.0.1'));
  await Promise.all(servers.map((server) => once(server, 'listening')));
  const ports = servers.map((server) => JSON.parse(JSON.stringify(server.address())).port);
  await Promise.all(servers.map((server) => once(server.close(), 'close')));
  return ports;
}

/** Calls the API without Berth's own client, so that a fault in that cannot hide itself. */
function caller(server, token, ca) {
  return async (method, path, body = {}) => {
    const type = method === 'PATCH' ? 'application/merge-patch+json' : 'application/json';
    const payload = method === 'GET' ? '' : JSON.stringify(body);
    const headers = {
      authorization: `Bearer ${token}`,
      'content-type': type,
      'content-length': Buffer.byteLength(payload),
    };
    const call = request(server + path, { method, headers, ca }).end(payload);
    const [response] = await once(call, 'response');
    const reply = await text(response);
    if (response.statusCode >= 300) throw new Error(`${method} ${path}: ${reply}`);
    return reply.startsWith('{') ? JSON.parse(reply) : reply;
  };
}

export async function startControlPlane() {
  if (Object.keys(networkInterfaces()).some((name) => name !== 'lo')) {
    throw new Error('This suite runs only in a private network: use "npm run integration".');
  }
  const folder = await mkdtemp(join(tmpdir(), 'berth-kubernetes-'));
  const running = [];
  let output = '';
  const kill = () => running.forEach(({ child }) => child.kill('SIGKILL'));
  process.once('exit', kill);

  function start(name, flags) {
    const args = Object.entries(flags).map(([flag, value]) => `--${flag}=${String(value)}`);
    const child = spawn(findProgram(name), args, {
      cwd: folder,
      env: {},
      stdio: ['ignore', 'ignore', 'pipe'],
    });
    child.stderr.on('data', (chunk) => (output = (output + chunk).slice(-4000)));
    running.push({ child, exited: once(child, 'exit') });
    return running.at(-1);
  }

  async function stop() {
    kill();
    process.off('exit', kill);
    await Promise.allSettled(running.map(({ exited }) => exited));
    await rm(folder, { recursive: true, force: true });
  }

  try {
    const [clientPort, peerPort, apiPort] = await freePorts(3);
    const [etcd, peer] = [clientPort, peerPort].map((port) => `http://127.0.0.1:${port}`);
    const server = `https://127.0.0.1:${apiPort}`;
    const caFile = join(folder, 'certs/apiserver.crt');
    const users = ['admin', 'berth', 'remover', 'budgetless', 'stranger'];
    const tokens = Object.fromEntries(users.map((user) => [user, randomUUID()]));
    const { privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
    await writeFile(join(folder, 'sa.key'), privateKey.export({ type: 'sec1', format: 'pem' }));
    await writeFile(
      join(folder, 'tokens.csv'),
      users
        .map(
          (user) => `${tokens[user]},${user},${user}${user === 'admin' ? ',system:masters' : ''}\n`,
        )
        .join(''),
    );

    async function kubeconfigFor(user) {
      const config = {
        apiVersion: 'v1',
        kind: 'Config',
        'current-context': 'test',
        clusters: [{ name: 'test', cluster: { server, 'certificate-authority': caFile } }],
        users: [{ name: user, user: { token: tokens[user] } }],
        contexts: [{ name: 'test', context: { cluster: 'test', user } }],
      };
      await writeFile(join(folder, `${user}.json`), JSON.stringify(config));
      return join(folder, `${user}.json`);
    }

    start('etcd', {
      'data-dir': 'etcd',
      'listen-client-urls': etcd,
      'advertise-client-urls': etcd,
      'listen-peer-urls': peer,
      'initial-advertise-peer-urls': peer,
      'initial-cluster': `default=${peer}`,
      'unsafe-no-fsync': true,
    });
    start('kube-apiserver', {
      'etcd-servers': etcd,
      'bind-address': '127.0.0.1',
      'advertise-address': '127.0.0.1',
      'secure-port': apiPort,
      'cert-dir': 'certs',
      'endpoint-reconciler-type': 'none',
      'token-auth-file': 'tokens.csv',
      'authorization-mode': 'RBAC',
      'service-account-key-file': 'sa.key',
      'service-account-signing-key-file': 'sa.key',
      'service-account-issuer': 'https://kubernetes.default.svc',
      'service-cluster-ip-range': '10.0.0.0/24',
      'disable-admission-plugins': 'ServiceAccount',
    });
    const call = await until(async () => {
      const asAdmin = caller(server, tokens.admin, await readFile(caFile));
      await asAdmin('GET', '/readyz');
      await asAdmin('GET', '/api/v1/namespaces/default');
      return asAdmin;
    });
    const schedulerFlags = {
      kubeconfig: await kubeconfigFor('admin'),
      'leader-elect': false,
      'secure-port': 0,
      'kube-api-qps': 1000,
      'kube-api-burst': 1000,
    };
    let scheduler = start('kube-scheduler', schedulerFlags);

    /** The next scheduler reads the whole cluster before it judges any pod. */
    async function withoutScheduler(work) {
      scheduler.child.kill('SIGKILL');
      await scheduler.exited;
      try {
        return await work();
      } finally {
        scheduler = start('kube-scheduler', schedulerFlags);
      }
    }

    /** These would undo what other tests set up by hand, so they run only until the returned function is called. */
    function startControllers() {
      const controllers = 'deployment,replicaset,daemonset,disruption';
      const { child, exited } = start('kube-controller-manager', {
        ...schedulerFlags,
        controllers,
      });
      return () => (child.kill('SIGKILL'), exited);
    }

    /** Tells of every change since a list's `resourceVersion`, until the returned function is called. */
    async function watch(path, resourceVersion, onEvent) {
      const options = {
        headers: { authorization: `Bearer ${tokens.admin}` },
        ca: await readFile(caFile),
      };
      const [response] = await once(
        request(`${server}${path}?watch=true&resourceVersion=${resourceVersion}`, options).end(),
        'response',
      );
      const lines = createInterface(response).on('line', (line) => onEvent(JSON.parse(line)));
      return () => (lines.close(), response.destroy());
    }
    return {
      startControllers,
      watch,
      call,
      server,
      caFile,
      tokens,
      kubeconfigFor,
      withoutScheduler,
      stop,
    };
  } catch (error) {
    await stop();
    throw new Error(`The control plane did not start. Its last output:\n${output}`, {
      cause: error,
    });
  }
}
