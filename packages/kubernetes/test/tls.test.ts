import { once } from 'node:events';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { connect, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { listen } from '@berth/connector-kit/test-server';
import { generate } from 'selfsigned';
import { describe, expect, it, onTestFinished } from 'vitest';
import { connectKubernetes, kubernetesOptions } from '../src/index.js';

const certificate = (name, options) =>
  generate([{ name: 'commonName', value: name }], {
    keyType: 'ec',
    algorithm: 'sha256',
    ...options,
  });
const isCa = { extensions: [{ name: 'basicConstraints', cA: true }] };
const [authority, stranger] = [await certificate('ca', isCa), await certificate('other', isCa)];
const ca = { key: authority.private, cert: authority.cert };
const extensions = [{ name: 'subjectAltName', altNames: [{ type: 2, value: 'kubernetes' }] }];
const [own, client] = [
  await certificate('api', { ca, extensions }),
  await certificate('berth', { ca }),
];

/** What each kind of proxy answers to the messages that open a tunnel. */
const HANDSHAKES = {
  http: [Buffer.from('HTTP/1.1 200 OK\r\n\r\n')],
  socks5: [Buffer.from([5, 0]), Buffer.from([5, 0, 0, 1, 0, 0, 0, 0, 0, 0])],
};

/** It leads to the one port, whatever it is asked for. */
async function startProxy(kind, port) {
  const proxy = { url: '', tunnels: 0 };
  async function tunnel(socket) {
    socket.on('error', () => {});
    for (const reply of HANDSHAKES[kind])
      await once(socket, 'data').then(() => socket.write(reply));
    proxy.tunnels++;
    socket.pipe(connect(port, '127.0.0.1').on('error', () => {})).pipe(socket);
  }
  const server = createServer((socket) => void tunnel(socket));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return Object.assign(proxy, { url: `${kind}://127.0.0.1:${server.address().port}` });
}

describe.each([undefined, 'http', 'socks5'])('a kubeconfig with the proxy %s', (kind) => {
  async function setUp(trusted) {
    const tls = { key: own.private, cert: own.cert, ca: ca.cert };
    const server = await listen(
      { answer: async () => ({ status: 200, body: { fine: true } }) },
      { tls },
    );
    const proxy = kind && (await startProxy(kind, Number(new URL(server.url).port)));
    const folder = await mkdtemp(join(tmpdir(), 'berth-kubeconfig-'));
    onTestFinished(() => server.close().then(() => rm(folder, { recursive: true })));
    const cluster = {
      server: server.url,
      'proxy-url': proxy?.url,
      'tls-server-name': 'kubernetes',
      'certificate-authority-data': btoa(trusted.cert),
    };
    const user = {
      username: 'me',
      password: 'sesame',
      'client-certificate-data': btoa(client.cert),
      'client-key-data': btoa(client.private),
    };
    const kubeconfig = join(folder, 'config');
    const contexts = [{ name: 'prod', context: { cluster: 'c', user: 'u' } }];
    await writeFile(
      kubeconfig,
      JSON.stringify({
        clusters: [{ name: 'c', cluster }],
        users: [{ name: 'u', user }],
        contexts,
      }),
    );
    const options = kubernetesOptions.parse({ kubeconfig, context: 'prod' });
    const { api } = connectKubernetes(options, { resolvePath: (path) => path });
    const reply = api.request({ method: 'GET', path: '/version' }, new AbortController().signal);
    return { server, proxy, reply };
  }

  it('presents its client certificate and its login', async () => {
    const { server, proxy, reply } = await setUp(authority);
    expect(await reply).toEqual({ fine: true });
    expect(server.requests[0].headers.authorization).toBe(`Basic ${btoa('me:sesame')}`);
    expect(proxy?.tunnels).toBe(kind && 1);
  });

  it('sends nothing to a server that another CA has signed', async () => {
    const { server, reply } = await setUp(stranger);
    await expect(reply).rejects.toThrow("give the cluster's CA certificate");
    expect(server.requests).toEqual([]);
  });
});
