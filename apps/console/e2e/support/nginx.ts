import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFile, writeFile } from 'node:fs/promises';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { generate } from 'selfsigned';

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** Runs nginx on the manual's own snippet, with only its ports and its folder changed. */
export async function startNginx(folder, port, berthPort) {
  const { cert, private: key } = await generate([{ name: 'commonName', value: 'proxy' }], {
    keyType: 'ec',
    algorithm: 'sha256',
    extensions: [{ name: 'subjectAltName', altNames: [{ type: 7, ip: '127.0.0.1' }] }],
  });
  const manual = await readFile(
    new URL('../../../../docs/how-to/operations.md', import.meta.url),
    'utf8',
  );
  const snippet = /```nginx\n(.*?)```/s
    .exec(manual)[1]
    .replaceAll(/:400[01]\b/g, `:${berthPort}`)
    .replace('listen 443', `listen 127.0.0.1:${port}`)
    .replaceAll('/etc/berth', folder);
  const temporary = ['client_body', 'proxy', 'fastcgi', 'scgi', 'uwsgi']
    .map((kind) => `${kind}_temp_path ${kind};`)
    .join(' ');
  const files = {
    'cert.pem': cert,
    'key.pem': key,
    'nginx.conf': `daemon off; master_process off; pid nginx.pid; events {}
      http { access_log off; ${temporary}\n${snippet} }`,
  };
  for (const [name, text] of Object.entries(files)) await writeFile(join(folder, name), text);

  const nginx = spawn('nginx', ['-p', folder, '-c', 'nginx.conf', '-e', 'stderr'], {
    env: { PATH: `${process.env.PATH}:/usr/sbin` },
    stdio: 'inherit',
  });
  await once(nginx, 'spawn').catch(() => Promise.reject(new Error('Install nginx.')));
  const ended = once(nginx, 'exit');
  const stop = () => (nginx.kill(), ended);
  await expect(() => once(connect(port, '127.0.0.1').end(), 'connect'))
    .toPass({ timeout: 20_000 })
    .catch((error) => stop().then(() => Promise.reject(error)));
  return { certFile: join(folder, 'cert.pem'), stop };
}
