import { createClient } from 'graphql-ws';
import { onTestFinished } from 'vitest';
import WebSocket from 'ws';

/** Gives a list that fills with what `actionChanged` sends. */
export function subscribe(url, token, args) {
  const client = createClient({
    url: `${url.replace('http', 'ws')}/graphql`,
    webSocketImpl: WebSocket,
    connectionParams: { authorization: `Bearer ${token}` },
    retryAttempts: 0,
  });
  onTestFinished(() => Promise.resolve(client.dispose()).catch(() => {}));
  const seen = [];
  client.subscribe(
    { query: `subscription { actionChanged(${args}) { status ... on Migration { workloadId } } }` },
    {
      next: ({ data, errors }) =>
        seen.push(errors?.[0].extensions.code ?? Object.values(data.actionChanged).join(' ')),
      error: (error) =>
        seen.push(
          Array.isArray(error) ? error[0].extensions.code : `closed ${Reflect.get(error, 'code')}`,
        ),
      complete: () => seen.push('complete'),
    },
  );
  return seen;
}
