import { once } from 'node:events';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { makeFolder, runNomad, serverConfig, startAgent } from './support/agents.js';
import { until } from './support/cluster.js';
import { connect } from './support/connect.js';

const PORT = 24700;
const TLS = `
tls {
  http = true
  rpc = true
  verify_server_hostname = true
  verify_https_client = true
  ca_file = "nomad-agent-ca.pem"
  cert_file = "global-server-nomad.pem"
  key_file = "global-server-nomad-key.pem"
}
`;

test("speaks mTLS to a server without ACLs, with certificates from Nomad's own tool", async () => {
  const folder = makeFolder();
  for (const command of ['tls ca create', 'tls cert create -server', 'tls cert create -cli'])
    await once(runNomad(folder, command.split(' ')), 'exit');
  const agent = startAgent(folder, 'server', serverConfig(PORT) + TLS);
  onTestFinished(() => agent.kill().then(() => rm(folder, { recursive: true })));

  const options = {
    address: `https://127.0.0.1:${PORT}`,
    caFile: join(folder, 'nomad-agent-ca.pem'),
    clientCertFile: join(folder, 'global-cli-nomad.pem'),
    clientKeyFile: join(folder, 'global-cli-nomad-key.pem'),
    tlsServerName: 'server.global.nomad',
  };
  const check = async (changes) => (await connect({ ...options, ...changes })).check();
  await until((await connect(options)).read);
  expect(await check({})).toMatchObject([
    { level: 'ok', message: expect.stringContaining('ACLs are disabled') },
    { level: 'ok' },
  ]);

  const mistakes = [
    [{ clientCertFile: undefined, clientKeyFile: undefined }, 'set clientCertFile'],
    [{ caFile: undefined }, 'set caFile'],
    [{ tlsServerName: 'server.other.nomad' }, 'set tlsServerName'],
    [{ address: `http://127.0.0.1:${PORT}` }, 'https://'],
    [{ region: 'other' }, 'correct region'],
  ];
  for (const [changes, fix] of mistakes)
    expect(await check(changes)).toMatchObject([
      { level: 'error', fix: expect.stringContaining(fix) },
    ]);
});
