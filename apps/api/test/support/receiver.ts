import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { Webhook } from 'standardwebhooks';
import { onTestFinished } from 'vitest';

const secret = `whsec_${Buffer.alloc(32, 'key').toString('base64')}`;

/** A webhook's receiver, which checks each signature. `answer` gives the status for a message, or null to hang. */
export async function startReceiver(answer = (_message) => 204) {
  const calls = [];
  const server = createServer((request, response) => {
    void text(request).then((body) => {
      const { headers } = request;
      const message = headers['webhook-signature']
        ? new Webhook(secret).verify(body, headers)
        : JSON.parse(body);
      const status = answer(message);
      calls.push({
        id: headers['webhook-id'],
        signed: 'webhook-signature' in headers,
        body,
        message,
        status,
      });
      if (status !== null) response.writeHead(status).end();
    });
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return {
    config: { url: `http://127.0.0.1:${server.address().port}/hook/private-path`, secret },
    calls,
    /** The messages that it has accepted, of one type or of all. */
    taken: (type = '') =>
      calls
        .filter(({ status, message }) => status === 204 && (!type || message.type === type))
        .map(({ message }) => message),
  };
}
