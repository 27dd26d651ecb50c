import { once } from 'node:events';
import { join } from 'node:path';
import { connect } from 'node:tls';
import { generate } from 'selfsigned';
import { expect, onTestFinished, test, vi } from 'vitest';
import { configuredPathPrefix, configuredTls } from '../src/environment.js';
import { Workspace } from './berth.js';

const certificate = (name, options) =>
  generate([{ name: 'commonName', value: name }], {
    keyType: 'ec',
    algorithm: 'sha256',
    ...options,
  });
const ca = await certificate('ca', { extensions: [{ name: 'basicConstraints', cA: true }] });
const leaf = (name, options = {}) =>
  certificate(name, {
    ca: { key: ca.private, cert: ca.cert },
    extensions: [{ name: 'subjectAltName', altNames: [{ type: 7, ip: '127.0.0.1' }] }],
    ...options,
  });

test('TLS is served under a prefix, and a renewed pair is taken on unless it is bad', async () => {
  const [first, second] = [await leaf('first'), await leaf('second')];
  const lapsed = await leaf('lapsed', {
    notBeforeDate: new Date('2020-01-01'),
    notAfterDate: new Date('2020-02-01'),
  });
  const workspace = new Workspace({
    'ca.pem': ca.cert,
    'cert.pem': first.cert,
    'key.pem': first.private,
  });
  onTestFinished(() => workspace.remove());
  const env = {
    BERTH_TLS_CERT_FILE: 'cert.pem',
    BERTH_TLS_KEY_FILE: 'key.pem',
    BERTH_PATH_PREFIX: 'tools/berth/',
  };
  const { child, output } = workspace.start('serve --port 0 --demo', env);
  const eventually = (read) => expect.poll(read, { timeout: 50_000 });
  await eventually(() => output.stdout).toMatch('/graphql');
  const [, port] = /GraphQL +https:\/\/127\.0\.0\.1:(\d+)\/tools\/berth\/graphql/.exec(
    output.stdout,
  );
  expect(output.stderr).not.toContain('The demos may');

  expect((await workspace.run('token list', { ...env, PORT: port })).stderr).toContain(
    'NODE_EXTRA_CA_CERTS',
  );
  const trusting = { ...env, PORT: port, NODE_EXTRA_CA_CERTS: join(workspace.folder, 'ca.pem') };
  const { token } = await workspace.json('token create ci --role placer --expires 90d', trusting);
  expect((Date.parse(token.expiresAt) - Date.now()) / 86_400_000).toBeCloseTo(90, 1);

  async function served() {
    const socket = connect({ host: '127.0.0.1', port: Number(port), ca: ca.cert });
    await once(socket, 'secureConnect');
    const { subject } = socket.getPeerX509Certificate();
    socket.destroy();
    return subject;
  }
  for (const [cert, key, problem] of [
    [second.cert, first.private, 'is not that of the first certificate'],
    [second.cert.slice(0, 200), second.private, 'holds no PEM certificate'],
    [lapsed.cert, lapsed.private, 'expired at 2020-02-01'],
  ]) {
    workspace.write('cert.pem', cert);
    workspace.write('key.pem', key);
    child.kill('SIGHUP');
    await eventually(() => output.stderr).toMatch(
      new RegExp(`${problem}.*The old TLS certificate stays`),
    );
    expect(await served()).toBe('CN=first');
  }
  await eventually(async () => (await workspace.run('replicas', trusting)).stdout).toMatch(
    /failed at[^]*configuration is in force.*expired at 2020-02-01/,
  );
  const { findings } = await workspace.json('check', env);
  expect(findings.find(({ subject }) => subject === 'server')).toMatchObject({
    level: 'error',
    message: expect.stringContaining('expired'),
  });

  workspace.write('cert.pem', second.cert);
  workspace.write('key.pem', second.private);
  await eventually(served).toBe('CN=second');
});

test.each([
  ['BERTH_TLS_CERT_FILE', 'cert.pem', configuredTls, 'BERTH_TLS_KEY_FILE: is needed'],
  ['BERTH_TLS_KEY_FILE', 'key.pem', configuredTls, 'BERTH_TLS_CERT_FILE: is needed'],
  ...['https://example.com/berth', '//berth', '/a/../b', '/"><b', '/a b'].map((prefix) => [
    'BERTH_PATH_PREFIX',
    prefix,
    configuredPathPrefix,
    'must be a path',
  ]),
])('%s=%s is refused', (name, value, read, problem) => {
  vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
  expect(read).toThrow(problem);
});
