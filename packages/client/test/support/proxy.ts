import { once } from 'node:events';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

/**
 * Stands before a server. `fateOf(n)` says what becomes of the nth request, after the server has
 * carried it out: its reply is lost, cut short, kept back, replaced by [status, body], or passed on.
 */
export async function proxyTo(url, fateOf) {
  const requests = [];
  const tunnels = new Set();
  let frozen = false;

  async function forward(request, response) {
    const body = await text(request);
    const fate = fateOf(requests.push(JSON.parse(body)));
    const headers = {
      authorization: request.headers.authorization,
      'content-type': 'application/json',
    };
    const reply = await fetch(url + request.url, { method: 'POST', headers, body });
    const answer = await reply.text();
    if (fate === 'lost') response.destroy();
    else if (fate === 'cut') response.write(answer.slice(0, 9), () => response.destroy());
    else if (Array.isArray(fate)) response.writeHead(fate[0]).end(fate[1]);
    else if (fate !== 'kept') response.writeHead(reply.status).end(answer);
  }

  const server = createServer((request, response) => {
    forward(request, response).catch(() => response.destroy());
  });
  server.on('upgrade', (request, socket) => {
    tunnels.add(socket.on('error', () => {}).on('close', () => tunnels.delete(socket)));
    if (frozen) return;
    const upstream = connect(Number(new URL(url).port), '127.0.0.1').on('error', () => {});
    const headers = Object.entries(request.headers).map((pair) => `${pair.join(': ')}\r\n`);
    upstream.write(`GET ${request.url} HTTP/1.1\r\n${headers.join('')}\r\n`);
    socket.on('close', () => upstream.destroy());
    socket.pipe(upstream).pipe(socket);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  const cutSockets = () => tunnels.forEach((socket) => socket.destroy());
  const stop = () => {
    cutSockets();
    server.close().closeAllConnections();
  };
  onTestFinished(stop);
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    requests,
    tunnels,
    cutSockets,
    stop,
    /** Sockets stay open, and carry nothing. */
    freeze() {
      frozen = true;
      tunnels.forEach((socket) => socket.unpipe());
    },
  };
}
