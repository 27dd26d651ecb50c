import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

/** Passes requests on to Nomad, but keeps the first drain back until `release`, which gives its status. */
export async function holdingFirstDrain(target) {
  let held;
  async function relay(request, response) {
    const { method, url, headers } = request;
    const body = (await text(request)) || undefined;
    const token = { 'x-nomad-token': headers['x-nomad-token'] };
    const send = () => fetch(`${target}${url}`, { method, headers: token, body });
    if (!held && url.endsWith('/drain')) return void (held = send);
    const reply = await send();
    response.writeHead(reply.status).end(await reply.text());
  }
  const server = createServer((request, response) => {
    relay(request, response).catch(() => response.destroy());
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    release: async () => (await held()).status,
  };
}
