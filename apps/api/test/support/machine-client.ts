// The example client as it is shipped. Its two commands hand their environment to the test.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';

const CLIENT = fileURLToPath(
  new URL('../../../../examples/machine-client/index.js', import.meta.url),
);

const commandFor = (url) => `#!${process.execPath}
const call = require('node:http').request('${url}', { method: 'POST', agent: false }, (reply) =>
  reply.on('data', (code) => process.exit(Number(code))));
call.on('error', () => process.exit(1)).end(JSON.stringify(process.env));
`;

/** `commands.start` and `commands.end` get a command's environment, and give its exit code. */
export async function prepareMachineClient(commands) {
  const folder = mkdtempSync(join(tmpdir(), 'berth-machines-'));
  const provider = createServer((request, response) => {
    void json(request)
      .then(commands[request.url.slice(1)])
      .then((code = 0) => response.end(String(code)));
  }).listen(0, '127.0.0.1');
  await once(provider, 'listening');
  onTestFinished(() => {
    provider.close().closeAllConnections();
    rmSync(folder, { recursive: true, force: true });
  });
  for (const name of ['start', 'end']) {
    const text = commandFor(`http://127.0.0.1:${provider.address().port}/${name}`);
    writeFileSync(join(folder, `${name}.cjs`), text, { mode: 0o755 });
  }

  /** Each call starts it anew, on the same state. */
  return async function start({ berth, secret, port = 0 }) {
    const { secret: token } = await berth.createToken({
      name: crypto.randomUUID(),
      role: 'OPERATOR',
    });
    const env = {
      BERTH_URL: berth.url,
      BERTH_TOKEN: token,
      WEBHOOK_SECRET: secret,
      START_COMMAND: './start.cjs',
      END_COMMAND: './end.cjs',
      LISTEN_PORT: String(port),
    };
    const child = spawn(process.execPath, [CLIENT], { cwd: folder, env });
    const exited = once(child, 'exit');
    const kill = () => (child.kill('SIGKILL'), exited);
    onTestFinished(kill);
    let log = '';
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (log += text));
    await Promise.race([once(child.stdout, 'data'), exited]);
    const [, listening] = /port (\d+)/.exec(log) ?? [];
    if (!listening) throw new Error(`The client did not start: ${log}`);
    return { url: `http://127.0.0.1:${listening}`, kill, log: () => log };
  };
}
